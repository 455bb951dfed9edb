"""A season: Research, Score, the goal and the victory."""
