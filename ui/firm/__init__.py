"""The screens and posts for the Firm, who are the server's moderators."""
