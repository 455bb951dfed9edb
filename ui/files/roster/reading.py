"""From the bytes of an uploaded file to its rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules import values
from rules.limits import MOST_ROSTER_BYTES, MOST_ROSTER_ROWS
from rules.refusal import Refusal, together
from rules.roster import REFUSED, Row, cell
from rules.settings import Settings
from ui.files.roster.cells import unguard

_SAVE_AS = "In your spreadsheet, save it as “CSV UTF-8”."


def check_size(size: int) -> None:
    if size > MOST_ROSTER_BYTES:
        raise Refusal(
            "That file is {size:,} bytes, and the limit is 1 MiB ({limit:,}). Split it.",
            size=size,
            limit=MOST_ROSTER_BYTES,
        )


@dataclass
class _Columns:
    player: int = -1
    resources: dict[int, str] = field(default_factory=dict)
    dishes: dict[int, str] = field(default_factory=dict)
    headed: set[int] = field(default_factory=set)


def read(data: bytes, settings: Settings) -> list[Row]:
    check_size(len(data))
    try:
        content = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        raise Refusal("That file is not UTF-8 text (see row {row}). " + _SAVE_AS, row=row) from None
    if "\0" in content:
        raise Refusal("That file is not CSV in UTF-8 (see row 1). " + _SAVE_AS)

    delimiter, header_row = _find_header(content)
    lines = [line for line in _lines(content, delimiter, strict=True) if line[0] >= header_row]
    if len(lines) - 1 > MOST_ROSTER_ROWS:
        raise Refusal(
            "That file has {count:,} rows, and the limit is {limit:,}. Split it.",
            count=len(lines) - 1,
            limit=MOST_ROSTER_ROWS,
        )
    if len(lines) == 1:
        raise Refusal(
            "Row {row} is the header, and nothing is below it. Add a row for each player.",
            row=header_row,
        )
    columns = _read_header(*lines[0], settings)
    rows, causes = [], []
    for number, cells in lines[1:]:
        try:
            rows.append(_read_row(number, cells, columns))
        except Refusal as cause:
            causes.append(cause)
    if causes:
        raise together(REFUSED, causes)
    return rows


def _lines(content: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, numbered as a spreadsheet shows them."""
    number = 0
    reader = csv.reader(
        io.StringIO(content, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    try:
        for number, cells in enumerate(reader, start=1):
            if any(stripped := [words.strip() for words in cells]):
                yield number, stripped
    except csv.Error as error:
        raise Refusal(
            "Row {row} is not CSV ({error}). Check its quotation marks. " + _SAVE_AS,
            row=number + 1,
            error=str(error),
        ) from None


def _find_header(content: str) -> tuple[str, int]:
    """The first row with a `player` cell among others; failing that, with that cell alone."""
    candidates = []
    for delimiter in ",;\t":
        for number, cells in _lines(content[: 2**16], delimiter, strict=False):
            if "player" in map(values.fold, cells):
                candidates.append((sum(map(bool, cells)) == 1, number, delimiter))
    if not candidates:
        raise Refusal(
            "No row has a `player` column, so this is not a CSV roster. Head one column `player`, "
            "and part the columns by commas, semicolons or tabs. `/game export csv` makes a model."
        )
    _, number, delimiter = min(candidates, key=lambda candidate: candidate[:2])
    return delimiter, number


def _read_header(number: int, cells: list[str], settings: Settings) -> _Columns:
    columns, seen = _Columns(), set()
    for index, heading in enumerate(map(unguard, cells)):
        key = values.fold(heading)
        if not key:
            continue
        with cell(number, heading):
            if key in seen:
                raise Refusal("that column is there twice. Keep one.")
            if key == "player":
                columns.player = index
            elif re.fullmatch(r"dish \S+", key):
                columns.dishes[index] = values.read_label(heading.split()[1])
            elif key != "name":  # an export has it, for people to read
                columns.resources[index] = _resource(heading, settings)
        seen.add(key)
        columns.headed.add(index)
    return columns


def _resource(heading: str, settings: Settings) -> str:
    try:
        return settings.resource(heading)
    except Refusal:
        raise Refusal(
            "unknown column. A roster has player, name, Dish A, Dish B… and {known}. "
            "Remove it, or add it to `resources` with `/firm set`.",
            known=settings.all_resources,
        ) from None


def _read_row(number: int, cells: list[str], columns: _Columns) -> Row:
    filled = {index: words for index, words in enumerate(cells) if words}
    for index in sorted(filled.keys() - columns.headed):
        with cell(number, str(index + 1)):
            raise Refusal(
                "“{words}” has no header above it. Remove it or, if the cell before it holds a "
                "comma, put that cell in quotation marks.",
                words=filled[index],
            )
    with cell(number, "player"):
        if columns.player not in filled:
            raise Refusal("it is empty. Name the player, or remove the row.")
    resources, dishes = {}, {}
    for index, resource in columns.resources.items():
        with cell(number, resource):
            if index in filled:
                resources[resource] = values.read_whole(
                    filled[index].removeprefix("'"), "An amount", decimal_comma=True
                )
                if resources[resource] < 0:
                    raise Refusal(
                        "{amount:,} is negative. Give 0 or more.", amount=resources[resource]
                    )
    for index, label in columns.dishes.items():
        with cell(number, f"Dish {label}"):
            names = re.split(r"[,\r\n]", unguard(filled.get(index, "")))
            dishes[label] = [values.read_bacterium_name(name) for name in names if name.strip()]
    return Row(number, unguard(filled[columns.player]), resources, dishes)
