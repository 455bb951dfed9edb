"""Where several processes split the shards, each does the timed work of its own servers only."""

import discord


def is_ours(client: discord.AutoShardedClient, server_id: int) -> bool:
    if not client.shard_ids or not client.shard_count:
        return True
    return (server_id >> 22) % client.shard_count in client.shard_ids
