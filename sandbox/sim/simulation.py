"""Cars on a track. The game, the editor, the robots, the lab and the tests all drive one."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.core.controls import AssistLevel, Controls, checked_assist
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.core.stateful import State
from sandbox.sim.car import Car
from sandbox.sim.tick import step_cars
from sandbox.sim.world import MovedProps, World, motion_from
from sandbox.track.compiled import Track
from sandbox.track.locator import RoadPosition
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

PropStates = Sequence[Sequence[float]]
"""A row for each prop that has moved: its index, then its `Motion`."""


class Snapshot(NamedTuple):
    """All that a simulation needs to carry on from one moment."""

    ticks: int
    props: MovedProps
    states: tuple[State, ...]
    setups: tuple[CarSetup, ...]
    assists: tuple[AssistLevel, ...]
    frames: tuple[Frame, ...]
    applied: tuple[Controls, ...]


class Simulation:
    """Cars on one track, or on endless asphalt. The same controls always give the same frames.

    `add_car`, `step` and `frames` are the public interface; the rest serves the game.
    """

    def __init__(self, track: TrackSpec | Track | None = None) -> None:
        self.track = Track(track) if isinstance(track, TrackSpec) else track
        self.cars: list[Car] = []
        self.ticks = 0
        props = self.track.props if self.track else ()
        self._placed_props = [Pose(prop.x, prop.y, 0.0) for prop in props]
        self._discard_world(())

    @property
    def frames(self) -> list[Frame]:
        """Each car's latest."""
        return [car.frame for car in self.cars]

    def add_car(
        self,
        car: CarSetup,
        x: float | None = None,
        y: float | None = None,
        heading: float | None = None,
        speed: float = 0.0,
        assist: AssistLevel = "off",
        *,
        distance: float | None = None,
    ) -> int:
        """Returns the car's index. What is left out of its pose is that of the track's start."""
        start = self.track.start if self.track else Pose(0.0, 0.0, 0.0)
        pose = Pose(
            start.x if x is None else float(x),
            start.y if y is None else float(y),
            start.heading if heading is None else float(heading),
        )
        if self.track and distance is None and x is None and y is None and self.track.has_bridges:
            distance = self.track.start_distance
        added = Car(car, self.track, checked_assist(assist))
        added.place(self.ticks, pose, float(speed), self._position_at(distance))
        self.cars.append(added)
        self._discard_world(self._moved_props())
        return len(self.cars) - 1

    def step(self, controls: Sequence[Controls]) -> list[Frame]:
        """Drive for one tick, with one `Controls` for each car. Returns one frame for each."""
        cars = self.cars
        if len(controls) != len(cars):
            raise SandboxError(f"step takes one Controls a car: {len(cars)}, not {len(controls)}")
        frames = step_cars(self._world or self._build_world(), cars, controls, self.ticks)
        self.ticks += 1
        return frames

    def place(
        self, index: int, pose: Pose, speed: float = 0.0, *, distance: float | None = None
    ) -> None:
        """Put a car somewhere with its wheels rolling. A car that is alone starts afresh.

        `distance` along the road tells which stretch is meant where two cross.
        """
        self._place(index, pose, speed, self._position_at(distance))

    def reset(self, index: int) -> None:
        """Put a car at rest in the middle of the road that it is on, at the same level."""
        if self.track:
            position = self.cars[index].position
            near = self.track.position_at(position.distance, road=position.road)
            self._place(index, self.track.reset_pose(position), 0.0, near)

    def renew(self) -> None:
        """Put the props back, and every car on new tires."""
        self._discard_world(())
        for car in self.cars:
            car.fit_new_tires()

    def set_car(self, index: int, car: CarSetup) -> None:
        """Change a car's setup without stopping."""
        self.cars[index].change_setup(car)
        self._discard_world(self._moved_props())

    def props(self) -> list[Pose]:
        """Where the track's props are now, in the track's order."""
        poses = list(self._placed_props)
        for index, motion in self._moved_props():
            poses[index] = Pose(*motion[:3])
        return poses

    def car_state(self, index: int) -> list[float]:
        """A car as plain numbers, beginning with its `Motion`."""
        return list(self.cars[index].save_state())

    def load_car_state(self, index: int, numbers: Sequence[float]) -> None:
        """Correct a car in place. Its contacts and its latest frame are kept."""
        self.cars[index].load_state(tuple(numbers))
        if self._world:
            self._world.move_chassis(index)

    def prop_states(self) -> PropStates:
        return [(index, *motion) for index, motion in self._moved_props()]

    def load_prop_states(self, rows: PropStates) -> None:
        props = tuple((round(index), motion_from(motion)) for index, *motion in rows)
        if not all(0 <= index < len(self._placed_props) for index, _ in props):
            raise SandboxError("a moved prop is not one of the track's")
        if self._world:
            self._world.move_props(props)
        else:
            self._waiting_props = props

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.ticks,
            self._moved_props(),
            tuple([car.save_state() for car in self.cars]),
            tuple([car.setup for car in self.cars]),
            tuple([car.assist for car in self.cars]),
            tuple(self.frames),
            tuple([car.applied for car in self.cars]),
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a moment. Contacts are forgotten, so what follows depends on it alone."""
        self.ticks = snapshot.ticks
        self.cars = []
        for state, setup, assist, frame, applied in zip(*snapshot[2:], strict=True):
            car = Car(setup, self.track, assist)
            car.load_state(state)
            car.frame, car.applied = frame, applied
            self.cars.append(car)
        self._discard_world(snapshot.props)

    def _position_at(self, distance: float | None) -> RoadPosition | None:
        return self.track.position_at(distance) if self.track and distance is not None else None

    def _place(self, index: int, pose: Pose, speed: float, near: RoadPosition | None) -> None:
        if len(self.cars) == 1:
            self.renew()
        self.cars[index].place(self.ticks, pose, speed, near)
        if self._world:
            self._world.move_chassis(index)

    def _moved_props(self) -> MovedProps:
        return self._world.moved_props() if self._world else self._waiting_props

    def _discard_world(self, props: MovedProps) -> None:
        """Building a world takes long on a large track, so that waits for the next tick."""
        self._world: World | None = None
        self._waiting_props = props

    def _build_world(self) -> World:
        self._world = World(self.track, [car.chassis for car in self.cars], self._waiting_props)
        return self._world
