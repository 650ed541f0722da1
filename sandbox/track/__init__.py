"""A track's file model, and the geometry compiled from it."""
