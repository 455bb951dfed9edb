import pytest

from rules.refusal import Refusal
from rules.roster import Row
from tests.rules.making import DEFAULTS
from ui.files import roster

CLEAN = [("Zoë", {"Agar": 1000, "Fame": 7}, {"A": ["X", "Y"]}), ("Bo", {"Agar": 0}, {"A": []})]


@pytest.mark.parametrize(
    "saved",
    [
        'player,Agar,Fame,Dish A\nZoë,1000,7,"X,Y"\nBo,0,,\n',
        '\ufeffplayer,Agar,Fame,Dish A\r\nZoë,"1,000",7.0,"X\r\nY"\r\nBo,0,,',
        "sep=;\nplayer;Agar;Fame;Dish A\nZoë;1 000;7,0;X, Y\nBo;0\n",
        "player\tAgar\tFame\tDish A\rZoë\t1,000\t7\tX, Y,\rBo\t0\t\t\r",
        "Roster, week 3; final\n\n,,,,,\n, PLAYER ,,AGAR,fame , dish  A\n"
        ', Zoë ,, 1000,7, "X, Y"\n,,,,,\n,Bo,,0,,,,\n',
        'Player\nplayer,name,Agar,Fame,Dish A\nZoë,anything,1000,7,"X,Y"\nBo,,0,,\n',
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    rows = roster.read(saved.encode(), DEFAULTS)
    assert [(row.player, row.resources, row.dishes) for row in rows] == CLEAN


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert roster.read(b'Title\n\nplayer,Dish A\nAda,"X\nY"\n\nBo,\n', DEFAULTS)[1] == Row(
        6, "Bo", {}, {"A": []}
    )


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (b"player,Notes\nAda,hello", "Row 1, column Notes: unknown column"),
        (b"player,Agar,agar\nAda,1,2", "Row 1, column agar: that column is there twice"),
        (b"player,Dish ABCDEFGHI\nAda,", "1 to 8 letters"),
        (b"player,Agar\nAda,2.5", "Row 2, column Agar: An amount must be a whole number"),
        (b"player;Agar\nAda;1.000", "could mean thousands or a fraction"),
        (b"player,Agar\nAda,-2", "Row 2, column Agar: -2 is negative"),
        (b"player,Agar\nAda,1,000", "Row 2, column 3: “000” has no header"),
        (b"player,Agar\n,1", "Row 2, column player: it is empty"),
        (
            b"player,Dish A\nAda," + b"x" * 41,
            "Row 2, column Dish A: A Bacterium's name takes 1 to 40",
        ),
        (b'player,Dish A\nAda,"X\nBo,Y', "Row 2 is not CSV"),
        (b"player,Agar\n", "nothing is below it"),
        (b"", "No row has a `player` column"),
        (b'{"player": "Ada"}', "No row has a `player` column"),
        ("player,Agar\nAda,1".encode("utf-16"), "not UTF-8"),
        ("player,Agar\nAda,1".encode("utf-16-le"), "not CSV in UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xa4", "CSV UTF-8"),
        (b"player\n" + b"x\n" * 10_001, "10,001 rows, and the limit is 10,000"),
        (b"player,Agar\n" + b"x,y\n" * 9, "…and 4 more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_the_row_the_column_and_the_cause(saved, says):
    with pytest.raises(Refusal) as refusal:
        roster.read(saved, DEFAULTS)
    assert says in str(refusal.value)


def test_10000_rows_are_within_the_limit():
    assert len(roster.read(b"player\n" + b"x\n" * 10_000, DEFAULTS)) == 10_000
