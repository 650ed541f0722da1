"""Sound, synthesized from what the car does."""
