"""Drives along a path within its speed limits, gripping or at a drift angle."""

from math import radians

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp
from sandbox.drivers.robot.envelope import Envelope
from sandbox.drivers.robot.footwork import Footwork
from sandbox.drivers.robot.guide import Guide
from sandbox.drivers.robot.motion import Motion
from sandbox.drivers.robot.path import Tracker
from sandbox.drivers.robot.sliding import RearSlide
from sandbox.drivers.robot.steering import Steering
from sandbox.drivers.robot.swing import Swing
from sandbox.vehicle.setup import CarSetup


class Pilot:
    """Call `look` and then `drive`, once for each decision.

    Gripping and drifting are blended, never switched, so results vary smoothly with the setup.
    """

    def __init__(
        self, car: CarSetup, envelope: Envelope, tracker: Tracker, *, drifts: bool
    ) -> None:
        self.motion = Motion(car.body)
        self.guide = Guide(tracker, envelope.cornering, drifts=drifts)
        self._steering, self._footwork = Steering(car), Footwork(car)
        self.slide = RearSlide(car, self._steering)
        self._swing = Swing()

    def look(self, frame: Frame) -> None:
        self.motion.feel(frame)
        self.guide.look(self.motion)

    def straighten(self) -> None:
        """Forget the drift, while someone else drives."""
        self._swing.target = 0.0

    def drive(self, angle: float = 0.0, gear: int | None = None) -> Controls:
        """`angle` is the drift angle to go to, positive in a left-hand drift; zero is gripping."""
        motion, guide, swing = self.motion, self.guide, self._swing
        steering, footwork = self._steering, self._footwork
        drifting = 0.0
        yaw_rate = steering.gripping_yaw_rate(motion, guide.curvature)
        if angle or swing.target:
            sliding = swing.move(angle, motion, guide)
            drifting = ramp(max(abs(swing.target), abs(angle)), radians(2), radians(12))
            yaw_rate = lerp(yaw_rate, steering.sliding_yaw_rate(motion, swing, guide), sliding)
        moment = steering.moment_for(motion, yaw_rate)

        acceleration = guide.acceleration(drifting)
        force = footwork.force_for(motion, acceleration)
        drive, braking = footwork.gripping(motion, force, guide.lateral)
        if drifting:
            self.slide.choose_power(motion, guide, acceleration)
            push, wheelspin = self.slide.aim(motion, guide.lateral, moment, angle)
            drift_drive, drift_braking = footwork.drifting(motion, force, push, wheelspin)
            drive = lerp(drive, drift_drive, drifting)
            braking = lerp(braking, drift_braking, drifting)
        steer = steering.steer(motion, moment, guide.curvature)
        return Controls(steer, *footwork.pedals(motion, drive, braking), gear=gear)
