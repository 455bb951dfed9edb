import pytest

from actions import host, opportunities
from tests.support.direct import ADA, BO, CY, query


@pytest.mark.parametrize(
    ("tampering", "says"),
    [
        (
            "UPDATE balances SET amount = 99 WHERE player = 3 AND resource = 'Agar'",
            "holds 99 Agar, but the ledger says 6",
        ),
        ("INSERT INTO balances VALUES (1, 2, 'Fame', 1)", "Ada holds 1 Fame"),
        ("DELETE FROM ledger WHERE memo = 'fee'", "Ada holds 9 Agar, but the ledger says 10"),
        ("DELETE FROM bidders", "Entry #1 has open bids of 0 Agar, but the ledger says 4"),
        ("UPDATE bids SET amount = 31", "Opportunity #1 has open bids of 31 Wealth"),
        ("UPDATE bacteria SET player = 5 WHERE number = 2", "Bacterium #2 is not where"),
        ("INSERT INTO bacteria VALUES (1, 99, 'X', 2, 'A', NULL)", "Bacterium #99 is not where"),
        ("DELETE FROM bacteria WHERE number = 2", "Bacterium #2 has moves but does not exist"),
        ("UPDATE entries SET bacterium = 2", "Entry #1 and Bacterium #2 disagree"),
        ("UPDATE moves SET source_dish = 'B' WHERE target = 'entry'", "from where it was not"),
        ("INSERT INTO dishes VALUES (1, 2, 'Z')", "Dish Z of Ada"),
        ("UPDATE games SET settings = '{'", "what the bot never writes"),
        ("DELETE FROM log WHERE number = 1", "holds 8 records"),
    ],
)
async def test_each_kind_of_tampering_is_found(game, tmp_path, tampering, says):
    await game.sale(ADA, 4, BO)
    await game.do(CY, opportunities.open_opportunity())
    await game.do(CY, opportunities.raise_bid(30))
    copy = host.backup(game.path, tmp_path / "copy.db")
    query(copy, tampering)
    assert says in "\n".join(host.audit(copy))
