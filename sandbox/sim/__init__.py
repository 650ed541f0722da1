"""The Pymunk world: the chassis, the walls and the props."""
