"""The ways to drive a track. Each is one object, which live runs and replays both follow."""
