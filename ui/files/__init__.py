"""The files that the bot attaches or reads: exports, the roster and the chart."""
