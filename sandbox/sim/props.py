"""Cones, barrels and tire stacks: bodies that slide when hit and are stopped by the ground."""

import pymunk

from sandbox.core.maths import GRAVITY
from sandbox.track.spec import PROPS, Prop

GROUND_FRICTION = 0.7


def add_prop(space: pymunk.Space, prop: Prop) -> pymunk.Shape:
    radius, mass = PROPS[prop.kind]
    body = pymunk.Body(mass, pymunk.moment_for_circle(mass, 0, radius))
    body.position = prop.x, prop.y
    shape = pymunk.Circle(body, radius)
    shape.friction = 0.5
    shape.elasticity = 0.8
    # Seen from above, friction is a joint to the ground that gives way and never pulls back.
    sliding = pymunk.PivotJoint(space.static_body, body, (0, 0), (0, 0))
    turning = pymunk.GearJoint(space.static_body, body, 0, 1)
    sliding.max_bias = turning.max_bias = 0
    sliding.max_force = GROUND_FRICTION * mass * GRAVITY
    turning.max_force = sliding.max_force * radius / 2
    space.add(body, shape, sliding, turning)
    return shape
