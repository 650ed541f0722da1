"""Draws the picture on a track card."""
