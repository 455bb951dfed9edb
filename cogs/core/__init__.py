"""Talking to Discord: the gateway, its errors, members, permissions and shards."""
