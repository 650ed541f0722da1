"""The instruments drawn over the world, for driving and for replays."""
