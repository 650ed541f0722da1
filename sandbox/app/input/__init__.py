"""Keys, gamepads and steering wheels, turned into named actions and Controls."""
