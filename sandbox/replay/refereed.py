"""The part of a run that a replay repeats: the simulation, and a referee for each car."""

from collections.abc import Sequence
from itertools import chain, islice
from math import dist, hypot

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.race.events import Event, Lap
from sandbox.race.modes import Mode
from sandbox.race.referee import Referee
from sandbox.replay.model import PHYSICS_VERSION, Intervention, RecordedCar
from sandbox.sim.simulation import Simulation
from sandbox.track.compiled import Track

RESET_CLEARANCE = 6.0
"""Meters between the centers of a reset car and any other: a little over a car's length."""
MOVING = 0.1
"""Props slower than this (m/s) stay out of keyframes: loading a state would keep them awake."""


class RefereedSimulation:
    """It changes only by `step` and `apply`, so the controls and the actions say all about it."""

    def __init__(
        self, track: Track, mode: Mode, cars: Sequence[RecordedCar], physics: int = PHYSICS_VERSION
    ) -> None:
        self.track, self.mode = track, mode
        self._is_version_1 = physics == 1
        self.simulation = Simulation(track)
        for car in cars:
            x, y, heading = car.start.pose if car.start else (None, None, None)
            self.simulation.add_car(car.setup, x, y, heading, car.speed, car.assist)
        self.referees = [Referee(track, mode, each, self._is_version_1) for each in self.frames]
        self._earlier_laps: list[tuple[Lap, ...]] = [() for _ in cars]

    @property
    def frames(self) -> list[Frame]:
        return self.simulation.frames

    def step(self, controls: Sequence[Controls]) -> list[list[Event]]:
        """Drive for one tick, and give each car's events."""
        self.simulation.step(controls)
        return [
            referee.update(car.frame, car.setup.body)
            for referee, car in zip(self.referees, self.simulation.cars, strict=True)
        ]

    def apply(self, action: Intervention) -> list[Event]:
        """Gives the events of the action's car."""
        simulation, index = self.simulation, action.car_index
        if action.assist:
            simulation.cars[index].assist = action.assist
        elif action.car:
            simulation.set_car(index, action.car)
        elif action.kind == "rewind":
            simulation.restore(simulation.snapshot())  # which forgets contacts, as going back did
        elif action.kind == "line-up":
            self._line_up(action)
        elif action.kind == "reset":
            self._reset(index)
            return self.referees[index].car_was_reset()
        return []

    def results(self, index: int) -> tuple[tuple[Lap, ...], float]:
        """A car's laps, also those before a line-up, and its drift points."""
        referee = self.referees[index]
        return self._earlier_laps[index] + referee.laps, referee.combo.banked + referee.combo.points

    def keyframe(self) -> list[float]:
        """Every number that carries over from one tick to the next."""
        cars = map(self.simulation.car_state, range(len(self.referees)))
        return list(chain(*cars, *self._moving_props()))

    def load_keyframe(self, keyframe: Sequence[float]) -> None:
        """For a keyframe that differs from the present one only by rounding."""
        simulation, numbers = self.simulation, iter(keyframe)
        for index in range(len(self.referees)):
            size = len(simulation.car_state(index))
            simulation.load_car_state(index, list(islice(numbers, size)))
        simulation.load_prop_states(
            [(row[0], *islice(numbers, 1, len(row))) for row in self._moving_props()]
        )

    def _moving_props(self) -> list[Sequence[float]]:
        return [row for row in self.simulation.prop_states() if hypot(*row[4:6]) > MOVING]

    def _reset(self, index: int) -> None:
        """Where the car is, or as far back along the road as it takes to be clear of the others."""
        simulation = self.simulation
        simulation.reset(index)
        frame = self.frames[index]
        if self._is_version_1:  # which searched the whole road, and could pick the wrong stretch
            simulation.place(index, Pose(frame.x, frame.y, frame.heading))
        others = [(other.x, other.y) for i, other in enumerate(self.frames) if i != index]
        for _ in range(2 * len(others)):
            if all(dist((frame.x, frame.y), other) >= RESET_CLEARANCE for other in others):
                return
            distance = self.track.position_at(frame.distance - RESET_CLEARANCE).distance
            simulation.place(index, self.track.middle_at(distance), distance=distance)
            frame = self.frames[index]

    def _line_up(self, action: Intervention) -> None:
        self.simulation.renew()
        for index, start in enumerate(action.starts):
            self._earlier_laps[index] += self.referees[index].laps
            self.simulation.place(index, start.pose, action.speed)
        self.referees = [Referee(self.track, self.mode, frame) for frame in self.frames]
