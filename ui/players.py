"""A player's profile, and the answers to their own commands."""

from actions.confirming import Rehearsal
from actions.views import Profile
from rules.players import Notify, Standing, returns_at
from rules.settings import AGAR, WEALTH
from ui import buttons, message, text
from ui.market import notes
from ui.message import Message

_NOTIFY = {
    Notify.OFF: "You will get no notices. Results are still posted in the game's channel.",
    Notify.MENTION: "You will be mentioned in the game's channel when something concerns you.",
    Notify.DM: "You will get your notices by DM or, if your DMs are closed, by a mention.",
}
_IN_A_LINE = 12  # a cancelled Entry or a lower capacity can leave a dish with any number


def profile(shown: Profile, page: int = 0) -> Message:
    player, settings = shown.player, shown.game.settings
    dishes = []
    for label in player.labels:
        held = [text.bacterium(bacterium) for bacterium in player.dishes[label]]
        heading = f"`Dish {label}` {len(held)}/{settings.dish_capacity}"
        runs = text.split(held, text.PAGE // 2, _IN_A_LINE)
        dishes += [f"{heading} · {', '.join(run) or 'empty'}" for run in runs]
    paged = buttons.page_of(
        dishes or ["No dishes."],
        page,
        lambda to: buttons.make_id("profile", to, player.person.user_id),
    )

    held_in = {AGAR: sum(player.market_bids.values()), WEALTH: shown.bid}
    resources = [
        f"**{player.has(resource):,}** {text.escape(resource)}"
        + (f" (and {held_in[resource]:,} held in bids)" if held_in.get(resource) else "")
        for resource in settings.all_resources
    ]
    entry = shown.selling
    bids = [f"#{number} ({price:,} Agar)" for number, price in player.market_bids.items()]
    lead = [
        f"{text.name(player.person)}{_standing(shown)}",
        *resources[:2],
        " · ".join(resources[2:]),
        "",
        *paged.lines,
        *notes(shown.game, frozen=False),
    ]
    embed = message.embed(
        "Profile",
        text.clip("\n".join(lead), 4096),
        message.MARKET,
        Selling=f"Entry #{entry.number}: {text.bacterium(entry.bacterium)} for {entry.price:,} Agar, "
        f"ends {text.stamp(entry.ends_at)}"
        if entry
        else "",
        Bidding_on=text.fit(bids, 500, joint=", ", rest=": see `/market browse`"),
    )
    return Message(embeds=[embed.set_footer(text=paged.footer)], buttons=paged.buttons)


def _standing(shown: Profile) -> str:
    moment = returns_at(shown.player, shown.game.settings)
    if moment is not None:
        return f" is idle, and may return {text.when(moment)}."
    standings = {Standing.FIRM_IDLED: " is idle.", Standing.SUSPENDED: " is suspended."}
    return standings.get(shown.player.standing, "")


def joined(shown: Profile) -> Message:
    made = profile(shown)
    welcome = "Welcome to the White Market! `/market browse` shows what is for sale; `/help`, how to play."
    return Message(welcome, made.embeds, made.buttons)


def idled(shown: Profile) -> Message:
    moment = returns_at(shown.player, shown.game.settings)
    assert moment is not None
    return Message(
        "You are idle. You keep everything, and the bids that you could recall have come back. "
        f"`/unidle` works from {text.when(moment)}."
    )


def unidled(_: None) -> Message:
    return Message("Welcome back. You can act again.")


def notifying(mode: Notify) -> Message:
    return Message(_NOTIFY[mode])


def ask_discard(rehearsal: Rehearsal) -> Message:
    bacterium, dish, _ = rehearsal.record.changes.moves[0]
    return Message(
        f"Discard {text.bacterium(bacterium)} from dish {dish.dish}? It leaves the game for good.",
        buttons=buttons.confirm(rehearsal.token),
    )


def ask_forget(token: str) -> Message:
    return Message(
        "**Erase yourself from this server's game?** This cannot be undone.\n"
        "- You go idle, and your Discord id and name are erased, from past dynasties too.\n"
        "- What you hold stays with an anonymous former player. If you join again in this dynasty "
        "you start with nothing, and a suspension or a wait still holds.\n"
        "- Messages already posted on Discord, your name where someone typed it as plain text, and "
        "other servers' games are not touched.",
        buttons=buttons.confirm(token),
    )
