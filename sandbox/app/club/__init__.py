"""A club's event in the window: making one, driving it, and its standings."""
