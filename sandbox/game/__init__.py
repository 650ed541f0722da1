"""A run as the player knows it: modes, records, rewinding and the drift school."""
