"""Screens that look back at a run: its results, its replay, and why the car spun."""
