"""What all actions are built from: the decorators, the Table, permissions and lookups."""
