"""The Pymunk space. It integrates the chassis and resolves what the chassis runs into."""

from math import hypot
from typing import NamedTuple

import pymunk

from sandbox.core.clock import TICK
from sandbox.core.frame import Hit
from sandbox.sim.props import add_prop
from sandbox.sim.walls import add_walls
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS
from sandbox.vehicle.setup import Body

CORNER_RADIUS = 0.15

LONGEST_STRIDE = WALL_THICKNESS / 2
"""A faster chassis moves in several strides a tick, so that it meets every wall from outside."""

_WALL, _CHASSIS, _PROP = range(3)


class Motion(NamedTuple):
    """Where a body is and how it moves, in the world's axes."""

    x: float
    y: float
    heading: float
    velocity_x: float = 0.0
    velocity_y: float = 0.0
    yaw_rate: float = 0.0


MovedProps = tuple[tuple[int, Motion], ...]
"""The props that are no longer where the track put them, by index."""


class _Chassis(pymunk.Body):
    # Pymunk wraps every assignment in Python, only for type checkers, and the tick makes two.
    __setattr__ = object.__setattr__  # type: ignore[assignment]


class World:
    def __init__(self, body: Body, track: Track | None, motion: Motion, props: MovedProps) -> None:
        self._space = space = pymunk.Space()
        space.collision_slop = 0.01
        self._chassis = _add_chassis(space, body)
        _set_motion(self._chassis, motion)
        self._hits: tuple[Hit, ...] = ()
        self._has_walls = bool(track and track.walls)
        self._props = [add_prop(space, prop) for prop in (track.spec.props if track else ())]
        self._prop_indices = {shape: index for index, shape in enumerate(self._props)}
        self._moved = {index for index, _ in props}
        for index, prop_motion in props:
            _set_motion(self._props[index].body, prop_motion)
        for shape in self._props:
            shape.collision_type = _PROP
        if track:
            add_walls(space, track)
            space.sleep_time_threshold = 0.3
            space.idle_speed_threshold = 0.02
            space.add_wildcard_collision_handler(_CHASSIS).post_solve = self._note_hit
            space.add_wildcard_collision_handler(_PROP).begin = self._note_moved

    def step(self, force: tuple[float, float], torque: float, speed: float) -> Motion:
        """Push the chassis for one tick."""
        chassis = self._chassis
        strides = 1 + int(speed * TICK / LONGEST_STRIDE) if self._has_walls else 1
        for _ in range(strides):
            chassis.force = force
            chassis.torque = torque
            self._space.step(TICK / strides)
        return _motion(chassis)

    def take_hits(self) -> tuple[Hit, ...]:
        """What the chassis has touched since this was last asked."""
        hits, self._hits = self._hits, ()
        return hits

    def moved_props(self) -> MovedProps:
        return tuple((index, _motion(self._props[index].body)) for index in sorted(self._moved))

    def _note_hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        x, y = arbiter.contact_point_set.points[0].point_a
        is_wall = arbiter.shapes[1].collision_type == _WALL
        self._hits += (Hit(is_wall, x, y, hypot(*arbiter.total_impulse)),)

    def _note_moved(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> bool:
        self._moved.add(self._prop_indices[arbiter.shapes[0]])
        return True


def _add_chassis(space: pymunk.Space, body: Body) -> pymunk.Body:
    chassis = _Chassis(body.mass, body.inertia)
    (nose, side), _, (tail, _), _ = body.outline
    inset = CORNER_RADIUS
    box = pymunk.BB(tail + inset, inset - side, nose - inset, side - inset)
    shape = pymunk.Poly.create_box_bb(chassis, box, CORNER_RADIUS)
    shape.friction = 0.5
    shape.elasticity = 0.3
    shape.collision_type = _CHASSIS
    space.add(chassis, shape)
    return chassis


def _motion(body: pymunk.Body) -> Motion:
    (x, y), (velocity_x, velocity_y) = body.position, body.velocity
    return Motion(x, y, body.angle, velocity_x, velocity_y, body.angular_velocity)


def _set_motion(body: pymunk.Body, motion: Motion) -> None:
    body.position = motion.x, motion.y
    body.angle = motion.heading
    body.velocity = motion.velocity_x, motion.velocity_y
    body.angular_velocity = motion.yaw_rate
