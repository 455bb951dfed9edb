from datetime import timedelta

import discord

from tests.advice.following import follows


@follows("The clock of the bot's host … set it, then try again")
async def test_a_wrong_clock(t):
    right = discord.utils.utcnow
    t.patch(discord.utils, "utcnow", lambda: right() + timedelta(hours=3))
    no = await t.no(t.ada, "idle")
    t.patch(discord.utils, "utcnow", right)
    await no.again()
