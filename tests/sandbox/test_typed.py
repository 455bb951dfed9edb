import pytest

from sandbox import typed


def command(name, *options):
    """An option is `name:type`, with a `?` if it may be left out."""
    return {
        "path": name.split(),
        "invocation": name,
        "options": [
            {
                "name": one.split(":")[0],
                "type": one.split(":")[1].rstrip("?"),
                "required": "?" not in one,
            }
            for one in options
        ],
    }


COMMANDS = [
    command("join"),
    command("market list", "bacterium:integer", "price:integer"),
    command("notify", "mode:string?", "new_items:boolean?"),
    command("firm idle", "player:user", "reason:string"),
]


def read(line):
    found, options = typed.read(line, COMMANDS, {"player two": 2})
    return found["invocation"], options


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/JOIN", "join", {}),
        ("/market  list #5 150", "market list", {"bacterium": "5", "price": "150"}),
        ("/market list price: 150 bacterium:5", "market list", {"bacterium": "5", "price": "150"}),
        ("/market list 150 bacterium:5", "market list", {"bacterium": "5", "price": "150"}),
        ("/notify new_items:True", "notify", {"new_items": True}),
        (
            "/firm idle @Player Two away: a week",
            "firm idle",
            {"player": "2", "reason": "away: a week"},
        ),
        ('/firm idle "player two" reason:away', "firm idle", {"player": "2", "reason": "away"}),
    ],
)
def test_values_go_by_name_or_in_order(line, name, options):
    assert read(line) == (name, options)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/", "no such command"),
        ("/market", "no such command"),
        ("/join now", "`/join`"),
        ("/market list 5", "`/market list bacterium:… price:…`"),
        ("/market list 5 price:", "`/market list bacterium:… price:…`"),
        ("/market list 7 bacterium:5 price:3", "`/market list bacterium:… price:…`"),
    ],
)
def test_what_cannot_be_read_says_how_it_goes(line, says):
    with pytest.raises(typed.Unreadable, match=says):
        read(line)
