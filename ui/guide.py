"""What the bot says about itself: help, the rules in force, and privacy."""

from rules.game import Game
from rules.settings import RANGES, Settings
from ui import buttons, message, text
from ui.message import Button, Message

GREETING = Message(
    "Hello! White Market runs a game of sales and auctions. To start, someone with Manage Server "
    "runs `/firm setup` and picks a channel for the announcements. Then everyone can `/join`, "
    "and `/help` explains the rest."
)


def help_screen(game: Game | None) -> Message:
    where = (
        "**There is no game here yet.** Someone with Manage Server starts one with `/firm setup`."
    )
    if game:
        where = f"Cards and results appear in <#{game.channel_id}>."
    embed = message.embed(
        "How to play White Market",
        "`/join` to get Agar, Wealth and Petri Dishes of Bacteria. `/profile` shows them.",
        message.MARKET,
        The_Market="A lottery at a fixed Price, in Agar. `/market list` a Bacterium, or "
        "press **Bid** on an Entry's card. At the End Date one Bidder with room in a dish is drawn "
        "to buy it. Until then you can **Recall** your bid. `/market browse` shows what is for sale.",
        Opportunities="An open auction for random Rewards, in Wealth. `/opportunity open` one, then "
        "press **Raise** or use `/opportunity bid`. The highest Bid wins once bidding has gone "
        "quiet, and every other Bid comes back.",
        Keeping_track="`/history` accounts for every Agar, and `/game verify` proves any draw. Also: "
        "`/leaderboard`, `/market prices`, `/game status`, `/game export` and `/notify`.",
        The_small_print="`/game rules` has the rules in force here. `/idle` steps you away and "
        "`/unidle` brings you back. Moderators are the Firm, and use `/firm`.",
    )
    return Message(where, [embed], [Button("Privacy", buttons.make_id("privacy"))])


def privacy(backups_kept: int, url: str | None) -> Message:
    backups = "This host has turned the daily backups off."
    if backups_kept:
        backups = (
            f"Daily backups ({backups_kept} are kept) hold erased data until they are replaced."
        )
    embed = message.embed(
        "Privacy",
        f"This host's policy: {url}" if url else "",
        message.FIRM,
        What_is_stored="Your Discord id and display name once you act or are enrolled, your choice of "
        "notices, what you hold and what you did in the game, and the Firm's reasons. The bot cannot "
        "read your messages.",
        Why_and_who_sees_it="To run the game and prove its books. Every member of this server can see "
        "and export it, and so can whoever hosts the bot. It goes to nobody else.",
        For_how_long=f"Until you erase it, or the host removes this server. {backups} The host may "
        "keep other copies.",
        Erasing_it="`/game forget-me` erases your id and name from this server's game. Messages already "
        "posted on Discord, and names typed as plain text, stay.",
    )
    return Message(embeds=[embed])


def rules(game: Game) -> Message:
    settings = game.settings
    values = (f"`{name}` {text.escape(text.setting(getattr(settings, name)))}" for name in RANGES)
    embeds = [
        message.embed("The Market", _market(settings), message.MARKET),
        message.embed("Opportunities", _opportunities(settings), message.OPPORTUNITY),
        message.embed("Players and time", _players(settings), message.FIRM),
        message.embed("Settings", "\n".join(values), message.ENDED),
    ]
    embeds[-1].set_footer(text="Both mechanisms come from BlogNomic. ◆ marks a ruling of ours.")
    return Message(embeds=embeds)


def _market(settings: Settings) -> str:
    own = "may" if settings.self_bidding else "may not"
    dropped = "get the Price back ◆" if settings.full_dish_refund else "get nothing back"
    losers = "The other Bidders get the Price back ◆"
    if not settings.loser_refund:
        losers = (
            "If two or more were in the draw, the Buyer gets the Price back and the others nothing"
        )
    return (
        f"**List** one Bacterium at a time, for a Listing Fee of {settings.listing_fee:,} Agar, at a "
        f"Price of 1 or more. Its End Date is {text.count(settings.sale_hours, 'hour')} on. You can "
        "neither withdraw nor reprice.\n"
        f"**Bid** by paying the Price, or **Recall** to get it back. A Seller {own} bid on their own "
        "Entry.\n"
        f"**Resolve**, past the End Date: Bidders with no room are dropped, and {dropped}. One of the "
        f"rest is drawn as the Buyer, and the Seller gets the Price. {losers}. With no Bidder left the "
        "Bacterium returns to the Seller or, if they have no room, leaves the game."
    )


def _opportunities(settings: Settings) -> str:
    leader = "may" if settings.self_raise else "may not"
    return (
        "**Open** one while none is open. It offers one or two different ◆ Resources from `resources`, "
        f"each with a Reward of 1 to {settings.three_tension:,} (3 × Tension).\n"
        "**Raise** by moving Wealth to your Bid, which must become the unique highest. 1 Wealth always "
        f"stays. The leader {leader} raise. Outbid Wealth stays held until the close.\n"
        f"**Close** once it has been open for {text.count(settings.opportunity_hours, 'hour')} and no "
        f"Bid has changed for {text.count(settings.quiet_hours, 'hour')}. The highest bidder is the "
        "Purchaser, gains the Rewards, and gets back their lead over the second Bid, but at most "
        f"{settings.three_tension:,}. Everyone else gets their Bid back."
    )


def _players(settings: Settings) -> str:
    settling = "The bot settles on time, earliest deadline first, and no bid lands after one."
    if not settings.auto_settle:
        settling = (
            "Nothing settles until a player or the Firm does it; bidding stays legal until then."
        )
    lines = [
        f"**Joining** ◆ gives {settings.starting_agar:,} Agar, {settings.starting_wealth:,} Wealth, "
        f"{text.count(settings.starting_dishes, 'dish', 'dishes')} and, as far as they fit, "
        f"{text.count(settings.starting_bacteria, 'Bacterium', 'Bacteria')}."
        + " It is closed at present."
        * (not settings.joining),
        f"**A dish** has room while it holds fewer than {settings.dish_capacity}. A Bacterium goes to "
        "your emptiest dish; a tie goes to the lowest label.",
        "**Idling** recalls your Market bids and returns your Opportunity Bid ◆. If you idled yourself "
        f"you wait {text.count(settings.idle_hours, 'hour')} ◆. An idle Seller's Entry goes on.",
        f"**Deadlines** ◆ {settling}",
        "**Draws** ◆ come from seeds whose SHA-256 is public beforehand: `/game verify`. Whoever hosts "
        "the bot could read a seed early.",
        "**The Firm** ◆ may also play, so all that it does is announced, with its reason.",
    ]
    if settings.payday_hours:
        lines.append(
            f"**Payday** ◆ comes every {text.count(settings.payday_hours, 'hour')}: "
            f"{settings.payday_agar:,} Agar, {settings.payday_wealth:,} Wealth and up to "
            f"{text.count(settings.payday_bacteria, 'Bacterium', 'Bacteria')} for each active player."
        )
    if settings.grace_hours:
        lines.append(
            "**After an outage** ◆ a deadline over 15 minutes late moves to "
            f"{text.count(settings.grace_hours, 'hour')} from then."
        )
    return "\n".join(lines)
