"""A simulation of one car."""

from sandbox.core.controls import AssistLevel, Controls, checked_assist
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.sim.simulation import Simulation, Snapshot
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


class Session:
    """One car on one track, or on endless asphalt. The same controls always give the same frames.

    `step`, `frame` and `assist` are the public interface; the rest serves the game.
    """

    def __init__(
        self,
        car: CarSetup,
        track: TrackSpec | Track | None = None,
        speed: float = 0.0,
        assist: AssistLevel = "off",
        *,
        start: Pose | None = None,
    ) -> None:
        self.simulation = Simulation(track)
        self.track = self.simulation.track
        x, y, heading = start or (None, None, None)
        self.simulation.add_car(car, x, y, heading, speed, assist)

    @property
    def car(self) -> CarSetup:
        return self.simulation.cars[0].setup

    @property
    def frame(self) -> Frame:
        """The latest."""
        return self.simulation.cars[0].frame

    @property
    def applied(self) -> Controls:
        """What reached the car on the latest tick, after the assist."""
        return self.simulation.cars[0].applied

    @property
    def assist(self) -> AssistLevel:
        return self.simulation.cars[0].assist

    @assist.setter
    def assist(self, level: AssistLevel) -> None:
        self.simulation.cars[0].assist = checked_assist(level)

    def step(self, controls: Controls) -> Frame:
        """Drive for one tick."""
        return self.simulation.step((controls,))[0]

    def place(self, pose: Pose, speed: float = 0.0, *, distance: float | None = None) -> None:
        """Start afresh from a pose, with new tires and the props in place. The clock runs on."""
        self.simulation.place(0, pose, speed, distance=distance)

    def set_car(self, car: CarSetup) -> None:
        """Change the setup without stopping."""
        self.simulation.set_car(0, car)

    def props(self) -> list[Pose]:
        return self.simulation.props()

    def snapshot(self) -> Snapshot:
        return self.simulation.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self.simulation.restore(snapshot)
