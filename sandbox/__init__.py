"""The real bot against a simulated Discord: the only source that knows simcord."""
