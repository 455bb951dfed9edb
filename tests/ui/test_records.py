from collections import Counter
from contextlib import closing

from actions import opportunities, players
from actions.firm import dynasty, holdings, moderation, roster, settings, undo
from actions.house import house_rules, trades
from actions.market import sales
from actions.season import research
from rules.core.clock import HOUR
from rules.firm.roster import Row
from rules.log import Deed
from storage.core import games
from storage.core.connection import Sql
from storage.stores import Stores
from tests.support.direct import ADA, BO, CY, DI, FIRM, SERVER
from tests.support.simulation import Episode
from ui import records
from ui.core import text


def worded(path):
    """Puts every record into words, in every style. Returns their kinds."""
    seen = set()
    with closing(Sql(path)) as sql:
        for game in (games.get(sql, game_id) for game_id in games.ids(sql)):
            for record in Stores(sql, game).log.everything():
                seen.add(record.deed)
                for style in text.Style:
                    with text.speaking(game, style):
                        assert "None" not in records.sentence(record)
                        assert len(records.change_lines(record)) == len(record.changes)
    return seen


async def do_every_deed(game):
    await game.set(player_actions="on", trading="on", payday_hours=24, grace_hours=1)
    await game.sale(ADA, 1, BO, CY, DI)
    await game.sale(BO, 1)
    for user, action in [
        (CY, sales.recall_bid(1)),
        (FIRM, moderation.strike(DI, "r", 1)),
        (FIRM, sales.extend_entry(1, 1, "r")),
        (FIRM, sales.cancel_entry(2, "r")),
        (ADA, opportunities.open_opportunity()),
        (FIRM, opportunities.close_early("r")),
        (ADA, opportunities.open_opportunity()),
        (BO, opportunities.raise_bid(5)),
        (DI, players.idle()),
        (FIRM, moderation.unidle_player(DI, "r")),
        (FIRM, moderation.idle_player(DI, "r")),
        (FIRM, moderation.idle_player(DI, "r", suspend=True)),
        (FIRM, holdings.add_dish("C", "r", CY)),
        (FIRM, holdings.remove_dish(CY, "C", "r")),
        (FIRM, holdings.add_bacterium("r", CY)),
        (FIRM, holdings.remove_bacterium(5, "r")),
        (FIRM, settings.rename("Agar", "Gold", "r")),
        (FIRM, house_rules.firm_act("+1 Fame", "r", CY)),
        (FIRM, house_rules.add_rule("Study", "Any time.", "+d6 Savvy")),
        (CY, house_rules.do("Study")),
        (FIRM, house_rules.remove_rule("Study", "r")),
        (CY, house_rules.act("+1 Fame", "r")),
        (CY, house_rules.roll("d6")),
        *[(BO, trades.offer(CY, give="1 Wealth")), (CY, trades.accept(1))],
        *[(BO, trades.offer(CY, give="1 Wealth")), (CY, trades.decline(2))],
        (BO, trades.offer(CY, give="1 Wealth")),  # which lapses
        (FIRM, dynasty.pause("r")),
        (FIRM, dynasty.resume()),
        (CY, players.idle()),
    ]:
        await game.do(user, action)
    game.now += 100 * HOUR  # an outage, which earns a grace
    await game.wait(2)
    await game.do(CY, players.unidle())
    granted = await game.do(FIRM, holdings.grant("Fame", 2, "r"))
    await game.confirmed(FIRM, undo.preview_undo(granted.number, "r"))
    await game.confirmed(CY, players.preview_discard(6))
    await game.confirmed(FIRM, roster.preview_import([Row(2, "Cy", {"Fame": 9}, {})], {}, "r"))
    await game.confirmed(DI, players.forget_me())
    await game.confirmed(FIRM, settings.preview_style("season"))
    target = (await game.player(BO)).target
    await game.do(FIRM, holdings.add_dish("C", "r", BO))
    await game.do(FIRM, holdings.add_bacterium("r", BO, target))
    held = [one for dish in (await game.player(BO)).dishes.values() for one in dish]
    await game.do(BO, research.research(max(one.number for one in held)))
    game.now += 29 * 24 * HOUR  # past the season's last day
    await game.engine.settle(SERVER, departed=[ADA])
    await game.confirmed(FIRM, dynasty.preview_new_dynasty("Next", BO))


async def test_every_kind_of_record_that_play_makes_can_be_put_into_words(game):
    await do_every_deed(game)
    assert set(Deed) - worded(game.path) == {Deed.FREEZE}  # which takes a fault


async def test_the_records_of_random_play_can_be_put_into_words(tmp_path):
    await Episode(0, tmp_path / "game.db", Counter()).play(500)
    assert worded(tmp_path / "game.db")
