"""What cars leave behind: marks, smoke and sparks."""

from cmath import rect as polar
from collections.abc import Sequence

from sandbox.core.frame import Frame
from sandbox.gui.painter import Painter
from sandbox.render.camera import Region
from sandbox.render.cars import contact_points
from sandbox.render.contact import Contact
from sandbox.render.marks import Marks
from sandbox.render.smoke import Smoke
from sandbox.render.sparks import Sparks
from sandbox.track.terrain import Slope
from sandbox.vehicle.setup import Body


class TireEffects:
    """Of so many cars, and of a fixed size however long the drive."""

    def __init__(self, cars: int) -> None:
        self.marks, self.smoke, self.sparks = Marks(4 * cars), Smoke(4 * cars), Sparks()
        self.time = 0.0

    def follow(self, cars: Sequence[tuple[Body, Frame, Slope, Sequence[bool]]]) -> None:
        """At least 20 times a simulated second. An earlier time undoes what followed it.

        Each car comes with the ground under it, and with which of its wheels a bridge covers.
        """
        time, before = cars[0][1].time, self.time
        self.time = time
        if time < before:
            for traces in (self.marks, self.smoke, self.sparks):
                traces.forget_after(time)
            return
        for car, (body, frame, slope, covered) in enumerate(cars):
            if time > before:
                self.sparks.strike(frame)
            wheels = zip(contact_points(body, frame), frame.wheels, covered, strict=True)
            for index, (place, wheel, is_covered) in enumerate(wheels, 4 * car):
                z = slope.z + slope.dx * (place.real - frame.x) + slope.dy * (place.imag - frame.y)
                facing = polar(1.0, frame.heading + wheel.steer_angle)
                contact = Contact(wheel, place, z, facing, is_covered)
                self.marks.lay(index, contact, time)
                self.smoke.emit(index, contact, time)

    def draw(self, paint: Painter, level: float = 1.0) -> None:
        """From above. Call before the car, so that smoke never hides it. Below level 1, less."""
        assert paint.view is not None
        self.marks.draw(paint, Region.shown_by(paint.view), level)
        self.smoke.draw(paint, self.time, level)
