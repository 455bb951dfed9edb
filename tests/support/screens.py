"""Writes all that the tour shows in a language to a file, for its translator to read.

./run python -m tests.support.screens es screens.txt [--renamed]
"""

import asyncio
import contextlib
import logging
import re
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.core import languages, terms
from tests.support.simulated import simulated_game
from tests.support.tour import TERMS, Tour

# Of either gender, so that whatever agrees with a term shows.
_RENAMED = ("Doblón", "Plata", "Mono", "Cubo", "bruja", "Consejo", "Honor", "Magia", "Poder")


async def play(code, to, renamed):
    own = [terms.name_of(term, languages.offered()[code].names) for term in TERMS]
    names = dict(zip(TERMS, _RENAMED if renamed else own, strict=True))
    with pytest.MonkeyPatch.context() as patch:
        async with simulated_game(Path("whitemarket.db").resolve()) as table:
            await table.begin()
            tour = Tour(table, patch, SimpleNamespace(take=lambda: True), names, language=code)
            try:
                await tour.play()
            finally:
                to.write_text("".join(f"[{place}] {words}\n\n" for place, words in _varied(tour)))


def _varied(tour):
    """Keep one of the texts that differ only in their numbers, apart from 0 and 1."""
    return {
        re.sub(r"(?!\b[01]\b)[0-9a-f]*\d[0-9a-f]*", "", one.words): one for one in tour.shown()
    }.values()


if __name__ == "__main__":
    logging.disable(logging.ERROR)  # the tour makes a settlement fail
    file = Path(sys.argv[2]).resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        asyncio.run(play(sys.argv[1].replace("_", "-"), file, "--renamed" in sys.argv))
