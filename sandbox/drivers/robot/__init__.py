"""The robot driver: it plans a line and a speed from the track and the setup, then drives them."""
