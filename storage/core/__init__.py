"""The connection, and the tables that every feature uses, such as the ledger and the log."""
