"""`/play`: a private screen from which the whole game is played by tapping."""

from ui.play.home import screen

__all__ = ["screen"]
