"""Removes the bot from a simulated server. simcord's own way would delete the server too."""

from tests.support.simulated import simcord


async def kick(table, *, told=True):
    """Returns what invites it back. Unless it is `told`, the gateway says nothing of the kick."""
    backend = table.env.backend
    guild = backend.guilds.pop(table.guild.id)
    table.fail("*", f"/channels/{table.channel.id}*", 403, 50001)
    if told:
        backend.emit("GUILD_DELETE", {"id": str(guild.id)})
        await table.env.settle()

    async def invite():
        table.mend()
        backend.guilds[guild.id] = guild
        joined = simcord.backend.serializers.guild_create_payload(backend, guild)
        del joined["unavailable"]  # which Discord leaves out for a server that is new to the bot
        backend.emit("GUILD_CREATE", joined)
        await table.env.settle()

    return invite
