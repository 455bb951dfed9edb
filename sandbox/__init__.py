"""Runs the real bot against a simulated Discord. No other source imports simcord."""
