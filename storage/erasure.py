"""Erasing a person (D7)."""

from rules.limits import LONGEST_NAME, LONGEST_RULE, LONGEST_STEPS
from rules.log import Deed
from rules.sentences import Sentence
from storage import games
from storage.connection import Sql

# Where a typed mention or id can end up: the table, the column, and how long its text may be.
_TYPED = (
    ("log", "reason", LONGEST_RULE),  # a house rule's text is kept as its reason
    ("house_rules", "text", LONGEST_RULE),
    ("house_rules", "steps", 2 * LONGEST_STEPS),
    ("bacteria", "name", LONGEST_NAME),
    ("renames", "old_name", LONGEST_NAME),
    ("renames", "new_name", LONGEST_NAME),
    ("games", "name", LONGEST_NAME),
)


def erase_person(sql: Sql, server_id: int, user_id: int) -> None:
    sql.has_erased = True
    sql.change(
        """UPDATE people SET user_id = NULL, name = NULL, likeness = NULL, notify = 'off', new_items = 0
        WHERE server_id = :server AND user_id = :user""",
        server=server_id,
        user=user_id,
    )
    digits = str(user_id)
    naming = rf"<@!?{digits}>|(?<!\d){digits}(?!\d)"
    for game_id in games.ids(sql, server_id):
        # A roster that waits for Confirm may name them in any spelling.
        sql.change(
            """DELETE FROM confirmations WHERE game_id = :game
            AND (user_id = :user OR deed = :roster OR instr(request, :digits))""",
            game=game_id,
            user=user_id,
            roster=Deed.IMPORT,
            digits=digits,
        )
        nobody = Sentence("a former {player}").plain(games.get(sql, game_id).settings.names)
        for table, column, longest in _TYPED:
            sql.change(
                f"""UPDATE {table} SET {column} =
                substr(regexp_replace({column}, :naming, :nobody), 1, :longest)
                WHERE game_id = :game AND instr({column}, :digits)""",
                game=game_id,
                digits=digits,
                naming=naming,
                nobody=nobody,
                longest=longest,
            )
        sql.change(
            """UPDATE log SET detail = json_set(detail, '$.steps',
                regexp_replace(json_extract(detail, '$.steps'), :naming, :nobody))
            WHERE game_id = :game AND instr(json_extract(detail, '$.steps'), :digits)""",
            game=game_id,
            digits=digits,
            naming=naming,
            nobody=nobody,
        )
