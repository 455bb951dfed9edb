"""A season on screen: the styles, the goal and how far off it is, and the victory."""

from collections.abc import Sequence

from actions.victory import Race
from rules.clock import Deadline
from rules.game import Game
from rules.log import Record
from rules.players import Person
from rules.research import Researched
from rules.sentences import Term
from rules.settings import Settings
from rules.styles import Style
from ui import message, records, text
from ui.files import race as chart
from ui.message import File, Message
from ui.text import Said, say

_CHART = "race.png"


def style_line(style: Style) -> Said:
    lines = {
        Style.CLASSIC: "**Classic**: The Market and Opportunities alone, with no income and no goal.",
        Style.SEASON: "**Season**: four weeks that run by themselves, with paydays, Research and a winner.",
        Style.NOMIC: "**Nomic**: for a table with its own rules, where {players} trade and change their "
        "own holdings on trust.",
    }
    return say(lines[style])


def goal(game: Game) -> str:
    """Empty if there is none."""
    settings, last_day = game.settings, game.last_day
    if game.victory:
        return say("This dynasty has been won. Play may go on, but there is no second victory.")
    if settings.goal_score and last_day:
        words = (
            "Be the first to a Score of **{score:,}**, or have the highest on the last day, {day}."
        )
    elif settings.goal_score:
        words = "Be the first to a Score of **{score:,}**."
    elif last_day:
        words = "Have the highest Score on the last day, {day}."
    else:
        return say("The last day has passed, and nobody won.") if settings.goal_days else ""
    return say(words, score=settings.goal_score, day=Deadline(last_day or 0))


def way_to_score(settings: Settings) -> str:
    lines = [
        say(
            "Your Score is the sum of your {resources}.",
            resources=tuple(map(Term, settings.scored)),
        )
    ]
    if settings.research:
        lines.append(research_rule(settings))
    if set(settings.scored) & set(settings.resources):
        lines.append(say("The Rewards of Opportunities add to your Score."))
    return text.join(" ", lines)


def research_rule(settings: Settings) -> Said:
    return say(
        "You have a **Target** of three letters. `/research` gives up {a Bacterium} whose name holds one, "
        "two or three of them, for {one:,}, {two:,} or {three:,} {resource}. Sell those that are of no use "
        "to you, and buy those that are.",
        one=settings.research_reward,
        two=4 * settings.research_reward,
        three=9 * settings.research_reward,
        resource=Term(settings.resources[0]),
    )


def progress(score: int, best: int | None, game: Game) -> Said:
    """A Score, and what is left to go: to the goal if there is one, else to the lead."""
    goal_score = game.settings.goal_score
    if game.victory or not game.settings.has_goal:
        return say("**{score:,}**", score=score)
    if score < goal_score:
        return say("**{score:,}**, with {left:,} to go", score=score, left=goal_score - score)
    if best is None:
        return say("**{score:,}** (`/leaderboard` has your rank)", score=score)
    if score < best:
        return say(
            "**{score:,}**, which is {left:,} behind the lead", score=score, left=best - score
        )
    return say("**{score:,}**, and nobody has more", score=score)


def won_by(winners: Sequence[Person], limit: int = 500) -> str:
    return say("🏆 Won by {names}.", names=text.names(winners, limit)) if winners else ""


def researched(record: Record) -> Message:
    facts = Researched.of(record)
    return Message(
        say(
            "You researched **{name}**. It held {letters} of your Target, "
            "so you gain **{amount:,} {resource}**.",
            name=record.changes.moves[0].bacterium.name,
            letters=tuple(facts.matched),
            amount=facts.amount,
            resource=Term(facts.resource),
        )
    )


def victory(race: Race) -> Message:
    """It draws a chart: call it off the event loop."""
    lines = [records.sentence(race.victory)]
    if race.game.paused_at is not None:
        lines.append(
            say(
                "The game is in Hiatus. {The Firm} can start a `/firm new-dynasty`, "
                "or `/firm resume` this one."
            )
        )
    scores = [
        say("{who}: {score:,}", who=person, score=course[-1][1])
        for person, course in race.courses.items()
    ]
    title = say("🏆 Victory in dynasty {number}", number=race.game.dynasty)
    embed = message.embed(
        title, text.join("\n", lines), message.OPPORTUNITY, {say("Scores"): text.fit(scores)}
    )
    return Message(
        embeds=[embed.set_image(url=f"attachment://{_CHART}")], file=File(_CHART, chart.draw(race))
    )
