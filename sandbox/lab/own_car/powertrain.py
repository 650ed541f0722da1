"""An engine's torque curve and its gearing, from as little as its peak power."""

from math import ceil, sqrt
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.maths import GRAVITY, clamp, lerp
from sandbox.lab.own_car.figures import Figures
from sandbox.vehicle.engine import RPM
from sandbox.vehicle.setup import AIR_DENSITY

IDLE_RPM = 850.0
USUAL_POWER_RPM = 6000.0
POWER_REVS = 0.89
"""Power peaks at this share of the redline."""
TORQUE_KEPT = {False: 0.88, True: 0.8}
"""The torque at peak power, as a share of the peak torque: without a turbo, and with one."""
TORQUE_REVS = {False: 0.75, True: 0.5}
"""Torque peaks at this share of the revs of peak power, likewise."""
DRIVELINE_LOSS = {"fwd": 0.09, "rwd": 0.11, "awd": 0.14}
"""Less than a chassis dyno's usual 15 %, which includes the inertia and the tires' own losses."""

_ROUNDING = 1.02
"""Published figures may disagree by this much."""
_RPM_STEP = 500


class Peaks(NamedTuple):
    torque: float
    torque_rpm: float
    power: float
    """In N m rpm, so that it divides by revs into torque."""
    power_rpm: float
    redline: float

    @classmethod
    def of(cls, figures: Figures) -> "Peaks":
        power, turbo = figures.power.value * 1000 / RPM, figures.turbo
        torque, torque_rpm = figures.torque or (None, None)
        power_rpm, redline = figures.power.rpm, figures.redline
        if redline and max(power_rpm or 0, torque_rpm or 0) > redline:
            raise SandboxError(f"A peak cannot come above the redline of {redline:,.0f} rpm.")
        # Peak power cannot come below the revs at which peak torque would give it.
        least_rpm = power / torque if torque else 0.0
        highest = power_rpm or redline or 15000
        if torque and least_rpm > _ROUNDING * highest:
            raise SandboxError(
                f"{torque:,.0f} N m cannot make {figures.power.value:,.0f} kW by {highest:,.0f} "
                f"rpm: that takes {power / highest:,.0f} N m. Check the power, torque and revs."
            )
        if torque and _ROUNDING * least_rpm < (torque_rpm or 1500):
            raise SandboxError(
                f"{torque:,.0f} N m would make more than {figures.power.value:,.0f} kW at "
                f"{torque_rpm or 1500:,.0f} rpm. Check the power, torque and revs."
            )
        if power_rpm is None and redline:
            power_rpm = clamp(least_rpm / 0.98, POWER_REVS * redline, redline)
        power_rpm = power_rpm or least_rpm / TORQUE_KEPT[turbo] or USUAL_POWER_RPM
        torque = max(torque or power / power_rpm / TORQUE_KEPT[turbo], power / power_rpm)
        torque_rpm = torque_rpm or min(TORQUE_REVS[turbo] * power_rpm, 0.85 * power / torque)
        redline = redline or clamp(round(power_rpm / POWER_REVS, -2), 2500, 20000)
        power_rpm = round(power_rpm, -1)
        torque_rpm = min(round(torque_rpm, -1), power / torque, power_rpm - 10)
        return cls(torque, round(torque_rpm), power, power_rpm, redline)

    def torque_at(self, rpm: float) -> float:
        """Parabolas through the two peaks, which never pass the peak power."""
        if rpm <= self.torque_rpm:
            return self.torque * (1 - 0.5 * (1 - rpm / self.torque_rpm) ** 2)
        if rpm >= self.power_rpm:
            return self.power / rpm * max(1 - 4 * (rpm / self.power_rpm - 1) ** 2, 0.5)
        way = (rpm - self.torque_rpm) / (self.power_rpm - self.torque_rpm)
        return min(lerp(self.torque, self.power / self.power_rpm, way**2), self.power / rpm)

    def curve(self) -> list[dict[str, float]]:
        """Its points are closest between the peaks, where a straight line would add power."""
        steps = ceil((self.power_rpm - self.torque_rpm) / _RPM_STEP)
        between = (lerp(self.torque_rpm, self.power_rpm, step / steps) for step in range(1, steps))
        others = (IDLE_RPM + self.torque_rpm) / 2, *between, (self.power_rpm + self.redline) / 2
        rpms = {IDLE_RPM, self.torque_rpm, self.power_rpm, self.redline}
        rpms |= {round(rpm, -2) for rpm in others}
        return [{"rpm": rpm, "torque": round(self.torque_at(rpm), 1)} for rpm in sorted(rpms)]


def gearing(
    figures: Figures, peaks: Peaks, radius: float, drag_area: float, loss: float
) -> tuple[tuple[float, ...], float]:
    """The gears and the final drive. Top gear is for top speed, and first for pulling away."""
    power = figures.power.value * 1000 * (1 - loss)
    top_speed = (0.9 * power / (AIR_DENSITY / 2 * drag_area)) ** (1 / 3)  # the rest is rolling
    # Quicker cars have longer first gears: 52 km/h at 80 W/kg, and 75 km/h at 250.
    first_speed = clamp(3.55 * (power / figures.mass) ** 0.33, 10, 25)
    # A slow-turning engine has the torque for that, but a weak one must still climb a ramp.
    climbing = 0.4 * figures.mass * GRAVITY * radius / peaks.torque
    first = max(peaks.redline * RPM * radius / first_speed, climbing)
    top = min(0.95 * peaks.power_rpm * RPM * radius / top_speed, first / 3)
    if figures.gears:
        if len(figures.gears) < 4:  # so few cannot span it all
            first = sqrt(first * top * figures.gears[0] / figures.gears[-1])
        return figures.gears, figures.final_drive or round(
            clamp(first / figures.gears[0], 1, 10), 2
        )
    final_drive = figures.final_drive or round(clamp(top / 0.8, 2, 6), 2)
    first, top = clamp(first / final_drive, 1, 8), clamp(top / final_drive, 0.3, 2.5)
    top = min(top, first / 2)
    # Each step is smaller than the one before, as in most gearboxes.
    ways = (0.0, 0.33, 0.56, 0.74, 0.88, 1.0)
    return tuple(round(first * (top / first) ** way, 3) for way in ways), final_drive
