from collections import Counter

from rules.log import Deed
from storage import games
from storage.connection import Sql
from storage.stores import Stores
from tests.support.simulation import Episode
from ui import records, text


async def test_every_kind_of_record_that_play_makes_can_be_put_into_words(tmp_path):
    seen = set()
    for seed in range(40):
        if len(seen) == len(Deed) - 1:
            break
        await Episode(seed, tmp_path / f"{seed}.db", Counter()).play(500)
        sql = Sql(tmp_path / f"{seed}.db")
        for game in (games.get(sql, game_id) for game_id in games.ids(sql)):
            for record in Stores(sql, game).log.everything():
                seen.add(record.deed)
                for style in text.Style:
                    with text.speaking(game, style):
                        assert "None" not in records.sentence(record)
                        assert len(records.change_lines(record)) == len(record.changes)
        sql.close()
    assert set(Deed) - seen == {Deed.FREEZE}  # which takes a fault
