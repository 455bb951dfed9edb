"""What the bot says about itself: help and privacy."""

from functools import partial

from actions.core.permissions import way_to_join
from rules.core.clock import InHours
from rules.core.game import Game
from rules.core.sentences import N_
from rules.core.settings import Settings
from ui.core import message, text
from ui.core.controls import Control, Host, Press, Tell
from ui.core.message import Message
from ui.core.text import Said, label, say
from ui.season import goal


class Privacy(Control, verb="privacy"):
    def answer(self, press: Press) -> Tell:
        return Tell(partial(privacy, press.host))


def greeting() -> Message:
    said = say(
        "Hello! White Market runs a game of sales and auctions. To start, someone with Manage "
        "Server runs `/firm setup` and picks a channel for the announcements. Then everyone can "
        "`/join`, and `/help` explains the rest."
    )
    return Message(said)


def help_screen(game: Game | None) -> Message:
    settings = game.settings if game else Settings()
    where = say(
        "**There is no game here yet.** Someone with Manage Server starts one with `/firm setup`."
    )
    if game:
        where = say("The board, cards and results are in <#{channel}>.", channel=game.channel_id)
    draw = N_("At the End Date one Bidder with room in {a dish} is drawn to buy it.")
    closing = N_("It closes once it has been open for {span} and no Bid has changed for {quiet}.")
    if not settings.auto_settle:
        draw = N_(
            "After the End Date, `/market resolve` draws one Bidder with room in {a dish} to buy it."
        )
        closing = N_(
            "`/opportunity close` ends it, once it has been open for {span} and no Bid has "
            "changed for {quiet}."
        )
    span, quiet = InHours(settings.opportunity_hours), InHours(settings.quiet_hours)
    fields = {
        say("The Market"): say(
            "A lottery at a fixed Price, in {Agar}. Press **Bid** on an Entry's card, or **Recall** to "
            "take that back. {draw} `/market browse` shows what is for sale.\n"
            "`/market list` {a Bacterium} for a Listing Fee of {fee:,} {Agar}. A listing is final, and "
            "one that goes unsold is destroyed if you have no room for it.",
            draw=say(draw),
            fee=settings.listing_fee,
        ),
        say("Opportunities"): say(
            "An open auction for random Rewards, in which you bid {Wealth}. {opening} Press **Raise** "
            "or use `/opportunity bid`. {closing} The highest Bid wins, and every other comes back.",
            opening=say("The bot opens one whenever none is open.")
            if settings.auto_open
            else say("`/opportunity open` starts one."),
            closing=say(closing, span=span, quiet=quiet),
        ),
        say("House rules"): _house_rules(settings),
        say("Keeping track"): say(
            "`/history` lists everyone's actions. With yourself as `player`, it accounts for all your "
            "{Agar}. `/game verify` checks the draw of a Buyer or of Rewards, and any roll. Also: "
            "`/leaderboard`, `/market prices`, `/game status`, `/game export` and `/notify`."
        ),
        say("The small print"): say(
            "`/game rules` has the rules in force here. `/idle` steps you away, and after a wait of "
            "{span} `/unidle` brings you back. Moderators are {the Firm}, and use `/firm`.",
            span=InHours(settings.idle_hours),
        ),
    }
    lead = say(
        "`/join` to get {Agar}, {Wealth} and {Petri Dishes} of {Bacteria}. `/play` shows them, and "
        "lets you buy, sell and bid by tapping."
    )
    stake = (settings.starting_agar, settings.starting_wealth)
    if not (all(stake) and settings.starting_dishes and settings.starting_bacteria):
        lead = say(
            "`/join` to take part. `/play` shows what you hold, and lets you buy, sell and bid by tapping."
        )
    if game and (game.paused_at is not None or game.player_role_id or not settings.joining):
        lead = say("{joining} `/play` shows what you hold.", joining=way_to_join(game))
    if game and (to_win := Said(goal.goal(game))):
        way = Said(goal.way_to_score(settings))
        lead = say("🏆 {goal} {way}\n\n{lead}", goal=to_win, way=way, lead=lead)
    elif settings.research:
        lead = text.join("\n", [lead, goal.research_rule(settings)])
    embed = message.embed(say("How to play White Market"), lead, message.MARKET, fields)
    return Message(where, [embed], [Privacy().button(label("Privacy"))])


def _house_rules(settings: Settings) -> str:
    do = say(
        "`/do` or `/play` performs one, if this game has any, and `/game rules` explains each. "
        "{The Firm} writes them with `/firm rule add`, and changes them with `/firm rule edit`. "
        "`/roll` rolls dice that anyone can check."
    )
    act = say("`/act` changes your own holdings, as a rule allows.")
    trade = say("`/trade`, or **Trade** in `/play`, offers somebody a swap.")
    return text.join(
        " ", [do, act if settings.player_actions else "", trade if settings.trading else ""]
    )


def privacy(host: Host) -> Message:
    backups = say("This host has turned the daily backups off.")
    if host.backups_kept:
        backups = text.plural(
            "The daily backup holds erased data until it is replaced.",
            "Daily backups ({count:,} are kept) hold erased data until they are replaced.",
            host.backups_kept,
        )
    fields = {
        say("What is stored"): say(
            "Your Discord id and display name once you act or are enrolled, your choice of notices, "
            "what you hold and what you did in the game, and the reasons that were given. Of your "
            "messages, Discord shows the bot only the text of those that mention it, and it keeps none."
        ),
        say("Why, and who sees it"): say(
            "To run the game and prove its books. Every member of this server can see and export it, "
            "and so can whoever hosts the bot. It goes to nobody else."
        ),
        say("For how long"): say(
            "Until you erase it, or the host removes this server. {backups} The host may keep other copies.",
            backups=backups,
        ),
        say("Erasing it"): say(
            "`/game forget-me` erases your id and name from this server's game. Messages already "
            "posted on Discord, and names typed as plain text, stay."
        ),
    }
    url = host.privacy_url
    policy = say("This host's policy: {url}", url=Said(url)) if url else ""
    return Message(embeds=[message.embed(say("Privacy"), policy, message.FIRM, fields)])
