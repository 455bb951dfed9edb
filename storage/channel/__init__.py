"""What the bot posts in the game's channel: announcements, cards and the board."""
