"""Views of the game as a whole, such as its status and its history."""
