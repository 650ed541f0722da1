"""Keys and gamepads, turned into named actions and Controls."""
