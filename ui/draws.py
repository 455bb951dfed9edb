"""D9 on screen: a draw, recomputed from its seed step by step."""

from rules import draws
from rules.draws import Roll
from rules.market import Entry, Status
from rules.opportunities import Opportunity
from ui import message, text
from ui.message import File, Message

_METHOD = "Each roll is SHA-256 of `seed:step:0` as a number, modulo the die's sides, plus 1."


def verify(drawn: Entry | Opportunity) -> Message:
    return _of_entry(drawn) if isinstance(drawn, Entry) else _of_opportunity(drawn)


def _of_entry(entry: Entry) -> Message:
    title = f"The draw of Entry #{entry.number}"
    seed = entry.revealed_seed
    if not seed:
        said = f"The seed stays secret until the draw, {text.when(entry.ends_at)}."
        if entry.status is Status.CANCELLED:
            said = "It was cancelled, so there was no draw."
        return Message(
            embeds=[message.embed(title, said, message.ENDED, Commitment=f"`{entry.commitment}`")]
        )

    bidders = list(enumerate(entry.in_the_draw, start=1))
    inputs = text.fit(
        [f"`{place}` {text.name(one)}" for place, one in bidders], rest=", in the file"
    )
    steps, agrees = ["No Bidder was left, so no die was rolled."], entry.buyer is None
    if bidders:
        roll = draws.draw_buyer(seed, len(bidders))
        buyer = entry.in_the_draw[roll.face - 1]
        steps, agrees = [_step(roll, f"the Buyer is {text.name(buyer)}")], buyer == entry.buyer
    made = _proof(
        title, seed, "Bidders left, in the order that they bid", inputs or "None", steps, agrees
    )
    if not inputs.endswith("in the file"):
        return made
    everyone = "".join(f"{place} {bidder}\n" for place, bidder in bidders)
    return Message(embeds=made.embeds, file=File("bidders.txt", everyone.encode()))


def _of_opportunity(opportunity: Opportunity) -> Message:
    draw = draws.draw_rewards(opportunity.seed, opportunity.drawn_from, opportunity.most_reward)
    steps = [_step(draw.die, text.count(len(draw.prizes), "Resource"))]
    for prize in draw.prizes:
        resource = text.escape(prize.resource)
        steps.append(
            _step(prize.choice, f"{resource}, counting along the Resources not yet chosen")
        )
        steps.append(_step(prize.reward, f"a Reward of {prize.reward.face:,} {resource}"))
    resources = ", ".join(map(text.escape, opportunity.drawn_from))
    inputs = f"Resources, in order: {resources}\n3 × Tension: {opportunity.most_reward:,}"
    title = f"The draw of Opportunity #{opportunity.number}"
    return _proof(
        title, opportunity.seed, "Inputs", inputs, steps, draw.rewards == opportunity.rewards
    )


def _step(roll: Roll, meaning: str) -> str:
    return (
        f"**Step {roll.step}**, a die of {text.count(roll.sides, 'side')}: "
        f"**{roll.face:,}**, so {meaning}.\n`{roll.digest}`"
    )


def _proof(
    title: str, seed: str, name: str, inputs: str, steps: list[str], agrees: bool
) -> Message:
    verdict = (
        "✅ This is the recorded result." if agrees else "❌ **This is not the recorded result.**"
    )
    lines = [
        f"**Commitment** (compare it with the one published beforehand)\n`{draws.commitment(seed)}`",
        f"**Seed** (its SHA-256 is the commitment)\n`{seed}`",
        f"**{name}**\n{inputs}",
        _METHOD,
        *steps,
        verdict,
    ]
    colour = message.FIRM if agrees else message.TROUBLE
    return Message(embeds=[message.embed(title, "\n\n".join(lines), colour)])
