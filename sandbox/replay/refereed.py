"""The part of a run that a replay repeats: the simulation, and the mode's scorecard."""

from collections.abc import Sequence
from itertools import chain, islice
from math import dist, hypot

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.modes.mode import Competitor, Mode
from sandbox.race.events import Event
from sandbox.replay.model import Intervention, RecordedCar
from sandbox.sim.simulation import Simulation
from sandbox.track.compiled import Track

RESET_CLEARANCE = 6.0
"""Meters between the centers of a reset car and any other: a little over a car's length."""
MOVING = 0.1
"""Props slower than this (m/s) stay out of keyframes: loading a state would keep them awake."""


class RefereedSimulation:
    """It changes only by `step` and `apply`, so the controls and the actions say all about it."""

    def __init__(self, track: Track, mode: Mode, cars: Sequence[RecordedCar], laps: int) -> None:
        self.track = track
        self.simulation = Simulation(track)
        for car in cars:
            x, y, heading = car.start.pose if car.start else (None, None, None)
            self.simulation.add_car(car.setup, x, y, heading, car.speed, car.assist)
        competitors = [Competitor(car.name or car.setup.name, car.setup) for car in cars]
        self.scorecard = mode.scorecard(track, competitors, self.frames, laps)

    @property
    def frames(self) -> list[Frame]:
        return self.simulation.frames

    def step(self, controls: Sequence[Controls]) -> list[list[Event]]:
        """Drive for one tick, and give each car's events."""
        return self.scorecard.update(self.simulation.step(controls))

    def apply(self, action: Intervention) -> list[Event]:
        """Gives the events of the action's car."""
        simulation, index = self.simulation, action.car_index
        if action.assist:
            simulation.cars[index].assist = action.assist
        elif action.car:
            simulation.set_car(index, action.car)
            self.scorecard.change_setup(index, action.car)
        elif action.kind == "rewind":
            simulation.restore(simulation.snapshot())  # which forgets contacts, as going back did
        elif action.kind == "line-up":
            self._line_up(action)
        elif action.kind == "reset":
            self._reset(index)
            return self.scorecard.referees[index].car_was_reset()
        return []

    def claims(self, index: int) -> dict[str, object]:
        """The fields of a `RecordedCar` that say what it did."""
        card = self.scorecard
        laps, score, result = card.laps_of(index), card.points_of(index), card.result_of(index)
        return {"laps": laps, "score": score, "result": result}

    def keyframe(self) -> list[float]:
        """Every number that carries over from one tick to the next."""
        cars = map(self.simulation.car_state, range(len(self.frames)))
        return list(chain(*cars, *self._moving_props()))

    def load_keyframe(self, keyframe: Sequence[float]) -> None:
        """For a keyframe that differs from the present one only by rounding."""
        simulation, numbers = self.simulation, iter(keyframe)
        for index in range(len(self.frames)):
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
            self.simulation.place(index, start.pose)
        self.scorecard.line_up(self.frames)
