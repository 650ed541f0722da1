"""The world from above: the camera, the track, the cars and the traces they leave."""
