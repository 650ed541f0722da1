from sandbox.core.controls import Controls
from sandbox.game.run import Run
from tests.game.driving import drive, rookie, straight


def crash():
    """Into a wall across the road, after about a second and a half."""
    wall = {"points": [{"x": 11.0, "y": -9.0}, {"x": 11.0, "y": 9.0}]}
    return drive(Run.solo(rookie(), straight(walls=[wall])), 2.2, Controls(throttle=1.0))
