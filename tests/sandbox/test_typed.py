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
    command("firm pause", "reason:string"),
    command("firm set", "name:string", "value:string", "reason:string?"),
    command("firm grant", "resource:string", "amount:integer", "reason:string", "player:user?"),
    command("firm extend", "entry:integer", "hours:number", "reason:string"),
    command("firm act", "changes:string", "reason:string", "player:user?"),
    command("firm rename", "term:string", "name:string", "reason:string", "plural:string?"),
    command("roll", "dice:string", "reason:string?"),
    command("do", "rule:string", "bacterium:integer?"),
    command("trade", "player:user", "give:string?", "take:string?"),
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
        ("/firm pause a holiday", "firm pause", {"reason": "a holiday"}),
        ("/firm set payday_hours 2 days", "firm set", {"name": "payday_hours", "value": "2 days"}),
        ("/roll 2d6 + 1", "roll", {"dice": "2d6 + 1"}),
        ("/roll 2d6 + 1 reason:luck", "roll", {"dice": "2d6 + 1", "reason": "luck"}),
        (
            "/firm grant Agar 5 @Player Two reason:r",
            "firm grant",
            {"resource": "Agar", "amount": "5", "player": "2", "reason": "r"},
        ),
        (
            "/firm act +3 Agar, add @Player Two reason:r",
            "firm act",
            {"changes": "+3 Agar, add", "player": "2", "reason": "r"},
        ),
        (
            "/firm rename Agar Gold Bars reason:r",
            "firm rename",
            {"term": "Agar", "name": "Gold Bars", "reason": "r"},
        ),
        ("/do Buy a Microscope", "do", {"rule": "Buy a Microscope"}),
        ("/do Mutate it #3", "do", {"rule": "Mutate it", "bacterium": "3"}),
        ("/trade @Player Two 5 Agar", "trade", {"player": "2", "give": "5 Agar"}),
        (
            '/trade @Player Two "5 Agar" #3',
            "trade",
            {"player": "2", "give": "5 Agar", "take": "#3"},
        ),
    ],
)
def test_values_go_by_name_or_in_order(line, name, options):
    assert read(line) == (name, options)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/", "no such command"),
        ("/market", "no such command"),
        ("/firm grant Agar 5 @Player One", "reason:…"),
        ("/firm grant Agar 5 @Player Two", "reason:…"),
        ("/firm extend 3 2 days", "reason:…"),
        ("/firm act +3 Agar for luck", "reason:…"),
        ("/roll dice:d6 dice:d8", "dice:…"),
        ("/join now", "`/join`"),
        ("/market list 5", "`/market list bacterium:… price:…`"),
        ("/market list 5 price:", "`/market list bacterium:… price:…`"),
        ("/market list 7 bacterium:5 price:3", "`/market list bacterium:… price:…`"),
    ],
)
def test_what_cannot_be_read_says_how_it_goes(line, says):
    with pytest.raises(typed.Unreadable, match=says):
        read(line)
