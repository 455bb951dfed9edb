"""`/game export`: the public gamestate or the log, as a file that fits the upload limit."""

import gzip
import io
from collections.abc import Iterable, Iterator

from actions.views import Gamestate
from rules.game import Game
from rules.log import Record
from ui import records, text
from ui.files import gamestate_json, roster, wiki
from ui.message import File, Message

_WRITERS = {
    "json": ("json", gamestate_json.write),
    "csv": ("csv", roster.write),
    "wiki": ("wiki.txt", wiki.write),
}


def gamestate(state: Gamestate, form: str, upload_limit: int) -> Message:
    extension, write = _WRITERS[form]
    return _attach(state.game, extension, [write(state)], upload_limit)


def log(game: Game, everything: Iterator[Record], upload_limit: int) -> Message:
    return _attach(game, "log", map(_log_lines, everything), upload_limit)


def _log_lines(record: Record) -> str:
    lines = [
        f"#{record.number} {records.PLAIN.when(record.at)} {records.sentence(record, records.PLAIN)}"
    ]
    lines += records.change_lines(record, records.PLAIN)
    proofs = ("commitment", "seed", "next_commitment")
    lines += [f"{key}: {record.detail[key]}" for key in proofs if record.detail.get(key)]
    return "\n    ".join(lines) + "\n"


def _attach(game: Game, extension: str, pieces: Iterable[str], upload_limit: int) -> Message:
    # Packed as it is written, so that a long log is never whole in memory.
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as packer:
        size = sum(packer.write(piece.encode()) for piece in pieces)
    name = f"whitemarket-dynasty-{game.dynasty}.{extension}"
    said = f"Dynasty {game.dynasty}, **{text.escape(game.name)}**."
    if size <= upload_limit:
        return Message(said, file=File(name, gzip.decompress(packed.getvalue())))
    if packed.tell() <= upload_limit:
        said += " It is compressed with gzip, to fit the upload limit."
        return Message(said, file=File(f"{name}.gz", packed.getvalue()))
    return Message(
        f"That export is {packed.tell():,} bytes even when compressed, and uploads here stop at "
        f"{upload_limit:,}. `/history` pages through the log, and the bot's host has the database."
    )
