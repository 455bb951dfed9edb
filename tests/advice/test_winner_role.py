"""Steps for choosing the winner's role (L5)."""

import discord

from tests.advice.following import follows


@follows(
    "an integration decides who has",
    "a moderator's permissions",
    "You could not give",
    "cannot be both the winner's role",
)
async def test_roles_that_would_hand_out_power(t):
    may_give = discord.Permissions(manage_guild=True, manage_roles=True)
    chiefs = t.guild.create_role("Chiefs", permissions=may_give)
    chief, here = t.member("Chief", chiefs), {"channel": t.channel}
    plain, referees, members = map(t.guild.create_role, ("Champion", "Referees", "Members"))
    bouncers = t.guild.create_role("Bouncers", permissions=discord.Permissions(ban_members=True))
    boosters = t.guild.create_role("Boosters", managed=True)
    await t.ok(chief, "firm setup", role=referees, player_role=members, **here)
    for role in (t.guild.default_role, boosters, bouncers, referees, members):
        no = await t.no(chief, "firm setup", winner_role=role, **here)
        await no.again(winner_role=plain)
    no = await t.no(chief, "firm setup", role=plain, **here)
    await no.again(winner_role=t.guild.create_role("Laurel"))

    # Somebody who is the Firm only by its role cannot choose one that they could not give.
    referee = t.member("Referee", plain)
    await t.no(referee, "firm setup", winner_role=members, no_player_role=True, **here)
    await t.ok(t.firm, "firm setup", winner_role=members, no_player_role=True, **here)
