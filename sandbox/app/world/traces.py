"""What a car's tires leave behind."""

from cmath import rect as polar

from sandbox.app.ui.painter import Painter
from sandbox.app.world.camera import Region
from sandbox.app.world.car import contact_points
from sandbox.app.world.marks import Marks
from sandbox.app.world.smoke import Smoke
from sandbox.core.frame import Frame
from sandbox.vehicle.setup import CarSetup


class Traces:
    """Marks and smoke, of a fixed size however long the drive."""

    def __init__(self) -> None:
        self._marks, self._smoke = Marks(), Smoke()
        self._time = 0.0

    def follow(self, car: CarSetup, frame: Frame) -> None:
        """Give it at least 20 frames a simulated second. An earlier one undoes what followed."""
        went_back, self._time = frame.time < self._time, frame.time
        if went_back:
            self._marks.forget_after(frame.time)
            self._smoke.forget_after(frame.time)
            return
        places = contact_points(car.body, frame)
        for index, (place, wheel) in enumerate(zip(places, frame.wheels, strict=True)):
            facing = polar(1.0, frame.heading + wheel.steer_angle)
            self._marks.lay(index, place, wheel, frame.time)
            self._smoke.emit(index, place, facing, wheel, frame.time)

    def draw(self, paint: Painter) -> None:
        """Call inside `paint.world`, before the car, so that smoke never hides it."""
        assert paint.view is not None
        self._marks.draw(paint, Region.shown_by(paint.view))
        self._smoke.draw(paint, self._time)
