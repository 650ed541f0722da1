"""Pure functions from one valid track to the next."""
