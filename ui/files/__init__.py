"""The files that the bot attaches or reads: the exports and the roster."""
