"""The Pymunk space. It integrates each chassis and resolves what a chassis runs into."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import dist, hypot
from typing import Final

import pymunk

from sandbox.core.clock import TICK
from sandbox.core.frame import Hit
from sandbox.core.maths import GRAVITY, lerp, ramp
from sandbox.core.stateful import Copyable
from sandbox.sim.obstacles import SolidScenery, add_walls
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS, WALL_THICKNESS, Prop
from sandbox.vehicle.setup import Body

CORNER_RADIUS: Final = 0.15
"""Rounds the body, so that a corner glances off a wall."""

LONGEST_SUBSTEP: Final = WALL_THICKNESS / 2
"""A faster chassis moves in several substeps a tick, so that it meets everything from outside."""

WITHIN_REACH: Final = 12.0
"""Cars whose centers are further apart cannot touch in one tick, even the longest at 200 m/s."""

PROP_GROUND_FRICTION: Final = 0.7
"""Rubber or plastic on asphalt."""

CRUSHING_IMPULSE: Final = 1.0
"""In N s for each kg of a prop. Past it, a contact gives way for one step. Pymunk starts a step
from the last one's impulses, so a prop pinched against a wall would wind up and fire the car back.
"""

MOST_PROPS_ON_A_SPOT: Final = 4
"""More cannot stand in a square of their own diameter without overlapping. The rest of such a
pile stay out of the space: contacts grow with the square of its size."""

ALL_LEVELS: Final = pymunk.ShapeFilter.ALL_MASKS()

# Friction and elasticity. Pymunk multiplies those of two shapes, so a car leaves a wall with 15 %
# of its closing speed and another car with 9 %: crashes are mostly plastic.
_CHASSIS_MATERIAL, _PROP_MATERIAL = (0.5, 0.3), (0.5, 0.8)
_FIXED, _CHASSIS, _PROP = range(3)

NOSE_FRICTION: Final = 1.0
DIGGING_SPEEDS = 2.0, 12.0
"""A car's front half digs into a wall where its tail would glance off, so leaning on a wall is
slower than braking for the corner. That sets in over these speeds: a slow car is not pinned."""


Motion = tuple[float, float, float, float, float, float]
"""Where a body is and how it moves, in the world's axes, in the order of MOTION_NAMES."""
MOTION_NAMES = ("x", "y", "heading", "velocity_x", "velocity_y", "yaw_rate")


MovedProps = tuple[tuple[int, Motion], ...]
"""The props that are no longer where the track put them, by index."""


def motion_from(numbers: Iterable[float]) -> Motion:
    x, y, heading, velocity_x, velocity_y, yaw_rate = numbers
    return x, y, heading, velocity_x, velocity_y, yaw_rate


class Chassis(Copyable):
    """A car's rigid body. It outlives any one space, and is put into each new one."""

    def __init__(self, body: Body, motion: Motion) -> None:
        self.body = body
        self.motion = motion
        self.force = 0.0, 0.0
        self.torque = 0.0
        self.levels = ALL_LEVELS
        """A bit for each level of a bridge on which it can touch things."""
        self.hits: tuple[Hit, ...] = ()
        """What it touched on the latest tick."""


class World(Copyable):
    """The chassis, and the props, walls and solid scenery of a track."""

    def __init__(self, track: Track | None, chassis: Sequence[Chassis], props: MovedProps) -> None:
        self._space = space = pymunk.Space()
        space.collision_slop = 0.01
        space.collision_persistence = 1  # or a new contact inherits an impulse that it never gave
        self._chassis = {_add_chassis(space, each): each for each in chassis}
        self._shapes = list(self._chassis)
        self._bodies = [(each, shape.body) for shape, each in self._chassis.items()]
        self._props = _add_props(space, track.props if track else ())
        self._prop_indices = {shape: index for index, shape in self._props.items()}
        self._moved: set[int] = set()
        self._crushed: set[tuple[pymunk.Shape, pymunk.Shape]] = set()
        self._scenery = (
            SolidScenery(space, track, len(chassis)) if track and track.spec.has_scenery else None
        )
        self._has_walls = bool(self._scenery or (track and track.walls))
        self._substeps, self._in_contact = 1, False
        self._levels = [ALL_LEVELS] * len(chassis) if track and track.has_bridges else []
        self.move_props(props)
        if track:
            add_walls(space, track)
            space.sleep_time_threshold = 0.3
            space.idle_speed_threshold = 0.02
            space.add_collision_handler(_CHASSIS, _FIXED).pre_solve = _dig_in
            on_props = space.add_wildcard_collision_handler(_PROP)
            on_props.pre_solve, on_props.post_solve = self._prop_holds, self._note_pushed
        space.add_wildcard_collision_handler(_CHASSIS).post_solve = self._note_hit

    def step(self, top_speed: float) -> None:
        """Push each chassis with its force and torque for one tick, and update its motion."""
        if top_speed * TICK >= LONGEST_SUBSTEP or self._substeps > 1:
            self._choose_substeps(top_speed)
        if self._scenery:
            for chassis, _ in self._bodies:
                self._scenery.add_around(chassis.motion[0], chassis.motion[1])
        if self._levels:
            self._filter_by_level()
        for _ in range(self._substeps):
            for chassis, body in self._bodies:
                body.force, body.torque = chassis.force, chassis.torque
            self._space.step(TICK / self._substeps)
        for chassis, body in self._bodies:
            chassis.motion = _motion(body)

    def move_chassis(self, index: int) -> None:
        """Follow a change that was made to a chassis's motion from outside."""
        shape = self._shapes[index]
        _set_motion(shape.body, self._chassis[shape].motion)

    def moved_props(self) -> MovedProps:
        return tuple((n, _motion(self._props[n].body)) for n in sorted(self._moved))

    def move_props(self, props: MovedProps) -> None:
        for index, motion in props:
            if index in self._props:
                self._moved.add(index)
                _set_motion(self._props[index].body, motion)

    def _filter_by_level(self) -> None:
        for index, (shape, chassis) in enumerate(self._chassis.items()):
            if chassis.levels != self._levels[index]:
                self._levels[index] = chassis.levels
                shape.filter = pymunk.ShapeFilter(categories=chassis.levels, mask=chassis.levels)

    def _choose_substeps(self, top_speed: float) -> None:
        """The step never lengthens during a contact.

        Pymunk would scale the contact's last impulse up with the step, and cannot take the excess
        back: a crash would throw the car back faster than it came.
        """
        needed = 1
        if self._has_walls or self._cars_could_touch():
            needed += int(top_speed * TICK / LONGEST_SUBSTEP)
        self._substeps = max(needed, self._substeps) if self._in_contact else needed
        self._in_contact = False

    def _cars_could_touch(self) -> bool:
        places = [chassis.motion[:2] for chassis in self._chassis.values()]
        return any(dist(*pair) < WITHIN_REACH for pair in combinations(places, 2))

    def _note_hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        self._in_contact = True
        own, other = arbiter.shapes
        x, y = arbiter.contact_point_set.points[0].point_a
        kind = other.collision_type
        car = self._shapes.index(other) if kind == _CHASSIS else None
        self._chassis[own].hits += (Hit(kind == _FIXED, x, y, hypot(*arbiter.total_impulse), car),)

    def _note_pushed(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        self._in_contact = True
        prop, _ = pair = arbiter.shapes
        self._moved.add(self._prop_indices[prop])
        if arbiter.total_impulse.length > CRUSHING_IMPULSE * prop.body.mass:
            self._crushed.add(pair)

    def _prop_holds(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> bool:
        holds = (pair := arbiter.shapes) not in self._crushed
        self._crushed.discard(pair)
        return holds


def _dig_in(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> bool:
    body = arbiter.shapes[0].body
    if any(body.world_to_local(point.point_a).x > 0 for point in arbiter.contact_point_set.points):
        digging = ramp(body.velocity.length, *DIGGING_SPEEDS)
        arbiter.friction = lerp(arbiter.friction, NOSE_FRICTION, digging)
    return True


def _add_chassis(space: pymunk.Space, chassis: Chassis) -> pymunk.Shape:
    body = pymunk.Body(chassis.body.mass, chassis.body.inertia)
    (nose, side), _, (tail, _), _ = chassis.body.outline
    inset = CORNER_RADIUS
    box = pymunk.BB(tail + inset, inset - side, nose - inset, side - inset)
    shape = pymunk.Poly.create_box_bb(body, box, CORNER_RADIUS)
    shape.friction, shape.elasticity = _CHASSIS_MATERIAL
    shape.collision_type = _CHASSIS
    space.add(body, shape)
    _set_motion(body, chassis.motion)
    return shape


def _add_props(space: pymunk.Space, props: Sequence[Prop]) -> dict[int, pymunk.Shape]:
    shapes = {}
    crowds: Counter[tuple[str, float, float]] = Counter()
    for index, prop in enumerate(props):
        size = 2 * PROPS[prop.kind].radius
        spot = prop.kind, prop.x // size, prop.y // size
        crowds[spot] += 1
        if crowds[spot] <= MOST_PROPS_ON_A_SPOT:
            shapes[index] = _add_prop(space, prop)
    return shapes


def _add_prop(space: pymunk.Space, prop: Prop) -> pymunk.Shape:
    """A cone, a barrel or a tire stack: it slides when hit, and the ground stops it."""
    radius, mass = PROPS[prop.kind]
    body = pymunk.Body(mass, pymunk.moment_for_circle(mass, 0, radius))
    body.position = prop.x, prop.y
    shape = pymunk.Circle(body, radius)
    shape.friction, shape.elasticity = _PROP_MATERIAL
    shape.collision_type = _PROP
    shape.filter = pymunk.ShapeFilter(categories=1)
    # Seen from above, friction is a joint to the ground that gives way and never pulls back.
    sliding = pymunk.PivotJoint(space.static_body, body, (0, 0), (0, 0))
    turning = pymunk.GearJoint(space.static_body, body, 0, 1)
    sliding.max_bias = turning.max_bias = 0
    sliding.max_force = PROP_GROUND_FRICTION * mass * GRAVITY
    turning.max_force = sliding.max_force * radius / 2
    space.add(body, shape, sliding, turning)
    return shape


def _motion(body: pymunk.Body) -> Motion:
    place, velocity = body.position, body.velocity
    return place.x, place.y, body.angle, velocity.x, velocity.y, body.angular_velocity


def _set_motion(body: pymunk.Body, motion: Motion) -> None:
    if _motion(body) != motion:  # setting anything would wake the body
        x, y, body.angle, velocity_x, velocity_y, body.angular_velocity = motion
        body.position, body.velocity = (x, y), (velocity_x, velocity_y)
