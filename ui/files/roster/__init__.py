"""The roster as CSV: written so that a spreadsheet leaves it alone, read as spreadsheets save it."""

from ui.files.roster.reading import Roster, check_size, read
from ui.files.roster.writing import all_labels, dish_cell, write

__all__ = ["Roster", "all_labels", "check_size", "dish_cell", "read", "write"]
