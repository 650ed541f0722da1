"""Recorded runs: their format, playback and verification."""
