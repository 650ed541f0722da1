"""A whole setup from the few figures that an owner knows."""
