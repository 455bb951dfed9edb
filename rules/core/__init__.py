"""What all rules are built from: accounts, settings, sentences, and readers of typed values."""
