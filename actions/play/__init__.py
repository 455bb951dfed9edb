"""What `/play` shows and does: a private screen from which the game is played by tapping."""
