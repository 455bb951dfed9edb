"""T5 in words: what full dishes could cost, and how to make room."""

from collections.abc import Sequence

from rules.core.clock import Deadline
from rules.core.game import Game
from rules.core.limits import MAX_DISHES
from rules.core.sentences import N_
from rules.market.risks import Risk
from ui.core import text
from ui.core.text import say


def to_player(risk: Risk, game: Game) -> str:
    stake = risk.stake
    said = [
        say(
            N_("⚠️ You have no {dish} with room for the end of Entry #{entry}, {ends}.")
            if risk.full
            else N_(
                "⚠️ Your other Entries could fill your {dishes} by the end of Entry #{entry}, {ends}."
            ),
            entry=stake.entry,
            ends=Deadline(stake.ends_at),
        )
    ]
    if stake.as_bidder and stake.full_dish_refund:
        said.append(say("As a Bidder, you would be dropped from the draw, and refunded."))
    elif stake.as_bidder:
        said.append(say("As a Bidder, you would be dropped from the draw, and **not** refunded."))
    if stake.as_seller:
        words = N_("As the Seller, you would see {bacterium} **destroyed** if it goes unsold.")
        said.append(say(words, bacterium=stake.bacterium))
    return text.join(" ", [*said, way_to_make_room(risk, game)])


def of_player(risk: Risk) -> str:
    stake = risk.stake
    if stake.as_seller and stake.as_bidder:
        words = N_(
            "⚠️ {who} may have no room when Entry #{entry} ends: they would be dropped from the draw "
            "and, if it goes unsold, {bacterium} would be destroyed."
        )
    elif stake.as_seller:
        words = N_(
            "⚠️ {who} may have no room when Entry #{entry} ends: "
            "if it goes unsold, {bacterium} would be destroyed."
        )
    else:
        words = N_(
            "⚠️ {who} may have no room when Entry #{entry} ends: they would be dropped from the draw."
        )
    return say(words, who=risk.player.person, entry=stake.entry, bacterium=stake.bacterium)


def way_to_make_room(risk: Risk, game: Game) -> str:
    player, capacity = risk.player, game.settings.dish_capacity
    sizes = {dish: len(player.dishes[dish]) for dish in player.labels if player.dishes[dish]}
    if player.idle or not sizes:
        return say(
            N_("Only {the Firm} can make room now, by giving {a dish}.")
            if len(player.dishes) < MAX_DISHES
            else N_("Only {the Firm} can make room now, by removing {Bacteria}.")
        )
    if max(sizes.values()) > capacity:  # so not every discard frees a place
        label = min(sizes, key=sizes.__getitem__)
        return say(
            N_("To make room, `/discard` {count:,} from {dish} {label}.")
            if game.paused_at is None
            else N_(
                "To make room, `/discard` {count:,} from {dish} {label} once the Hiatus is over."
            ),
            count=max(sizes[label] - capacity, 0) + 1,
            label=label,
        )
    if game.paused_at is not None:
        return say("`/discard` makes room, once the Hiatus is over.")
    return say("`/discard` makes room.")


def told_to(user_id: int, risks: Sequence[Risk], game: Game, limit: int) -> str:
    """For the answer to an action: the asker's own risks first, then whom else it put at risk."""

    def words(risk: Risk) -> str:
        return to_player(risk, game) if risk.player.person.user_id == user_id else of_player(risk)

    own_first = sorted(risks, key=lambda risk: risk.player.person.user_id != user_id)
    return text.fit(own_first, limit, show=words)
