"""The rules of the game: frozen values and pure functions. Time and chance are arguments."""
