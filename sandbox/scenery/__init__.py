"""The land around a track: what stands where, what is solid, and how it is painted."""
