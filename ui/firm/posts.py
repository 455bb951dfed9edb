"""The announcement of something that the Firm has done."""

from actions.channel.contents import LINES_ANNOUNCED
from actions.core.permissions import way_to_join
from rules.core.game import Game
from rules.firm.records import DynastyStarted, SetUp
from rules.log import Deed, Record
from ui import records
from ui.core import controls, text
from ui.core.message import Message
from ui.core.text import say
from ui.season import genes, goal


def firm_news(game: Game, record: Record) -> Message:
    """Announce what the Firm did, with its reason and its changes (P7)."""
    facts, lines = record.facts, [records.sentence(record)]
    if isinstance(facts, DynastyStarted):
        lines.insert(0, say("**{name}** begins.", name=game.title))
        if facts.carried:
            lines[1:] = [
                *(lines[1:] if record.actor else []),
                text.plural(
                    "{count:,} {player} starts afresh in it.",
                    "{count:,} {players} start afresh in it.",
                    facts.carried,
                ),
            ]
        if unsuspended := [record.people[number] for number in facts.unsuspended]:
            lines.append(say("These suspensions ended: {names}.", names=text.names(unsuspended)))
    begins = isinstance(facts, DynastyStarted) or (isinstance(facts, SetUp) and facts.first)
    if begins and game.ended_at is None:
        lines.append(say("{joining} `/help` says how to play.", joining=way_to_join(game)))
    if (begins or record.deed is Deed.STYLE) and game.ended_at is None and game.settings.has_goal:
        lines.append(say("🏆 {goal}", goal=text.Said(goal.goal(game))))
    title = say("{The Firm} · action #{number}", number=record.number)
    most = 0 if begins or record.deed is Deed.GRANT else LINES_ANNOUNCED  # the sentence says it all
    embed = records.embed(
        record, title if record.actor else say("🌱 A new season"), text.join("\n", lines), most
    )
    if begins and game.gene_commitment:
        embed.set_footer(text=genes.commitment(game))
    return Message(embeds=[embed], buttons=[] if record.actor else [controls.play_button()])
