"""Screens that look back at driving, or teach it: replays, spins, results and the school."""
