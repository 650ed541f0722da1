"""The tick, and the Pymunk world in which cars meet walls, props and each other."""
