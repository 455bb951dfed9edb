"""Tools for whoever hosts the bot: database files, backups, audits and moving games."""
