"""What the Firm, the server's moderators, can do to set up and mend a game."""
