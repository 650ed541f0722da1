"""How fast a car can go along a line, and where it can drift."""

from collections.abc import Callable
from math import asin, cos, radians, sqrt
from typing import NamedTuple

import numpy as np

from sandbox.core.maths import lerp, ramp
from sandbox.drivers.robot.corridor import gate_samples
from sandbox.drivers.robot.envelope import TOP_SPEED, Envelope
from sandbox.drivers.robot.path import Path
from sandbox.track.arrays import Flags, Floats
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

WALKING_PACE = 2.0
"""Even a kink in the line is taken this fast."""
STOPPING_GAP = 1.0
USUAL_RADIUS = 30.0
SLOWEST_DRIFT = 6.0
SHALLOWEST_DRIFT = radians(15)


class Pace(NamedTuple):
    """The shares of the car's limits that a plan counts on. The rest is for corrections."""

    cornering: float
    braking: float
    braking_in_corners: float
    """A drifting car has its rear wheels spinning, and can shed little speed."""


GRIP_PACE = Pace(cornering=0.98, braking=0.965, braking_in_corners=0.95)


def drift_pace(envelope: Envelope) -> Pace:
    """A weak car can slide only near its limit, and one that scrubs little must brake early."""
    strength = envelope.strength(1.0, 1.3 * sqrt(envelope.cornering * USUAL_RADIUS))
    scrubbing = envelope.scrubbing
    cornering = lerp(0.95, 0.85, ramp(strength, 1.05, 1.35)) * lerp(0.84, 1.0, scrubbing)
    return Pace(cornering, braking=0.75, braking_in_corners=lerp(0.1, 0.65, scrubbing))


class RoadSpeeds(NamedTuple):
    """One value for each sample of a track's line."""

    speed: Floats
    driftable: Flags


def road_speeds(car: CarSetup, track: Track) -> RoadSpeeds:
    """The speed that a car can carry down the middle of the road, and where it could drift."""
    line, samples, envelope = track.line, gate_samples(track), Envelope(car)
    path = Path(line.places[samples], track.closed)
    surfaces = surfaces_along(path, track)
    speeds = carried_speeds(envelope, path, surfaces, GRIP_PACE)
    loads = speeds**2 * np.abs(path.curvature) / (envelope.cornering * surfaces)
    rows = zip(surfaces.tolist(), speeds.tolist(), loads.tolist(), strict=True)
    angles = [drift_angle(envelope, *row) for row in rows]
    speed, angle = (np.interp(line.distance, line.distance[samples], v) for v in (speeds, angles))
    return RoadSpeeds(speed, angle >= SHALLOWEST_DRIFT)


def drift_angle(
    envelope: Envelope, surface: float, speed: float, load: float, power: float = 1.0
) -> float:
    """The angle to drift at, in a turn that takes the share `load` of the car's cornering.

    Sliding tires push sideways whether the line needs it or not, so a gentle turn allows none.
    """
    driven = asin(min(envelope.strength(surface, 1.3 * speed), 0.94))
    tilt = lerp(radians(65), driven, power)
    deepest = min(envelope.deepest_drift, lerp(radians(26), 0.75 * tilt, power))
    least = 0.7 * cos(tilt)
    under_way = ramp(speed, SLOWEST_DRIFT - 2, SLOWEST_DRIFT + 2)
    return (
        deepest
        * under_way
        * sqrt(ramp(load, least, least + 0.4) + 0.01)
        * ramp(load, least, least + 0.1)
    )


def surfaces_along(path: Path, track: Track) -> Floats:
    """The ground's grip at each place of a path."""
    return np.array([track.ground_at(p.real, p.imag).surface.grip for p in path.places.tolist()])


def speed_limits(envelope: Envelope, path: Path, surfaces: Floats, pace: Pace) -> Floats:
    """The most at each place from which the car can still make every corner, or the road's end."""
    slickest = np.minimum.reduce([np.roll(surfaces, shift) for shift in (-1, 0, 1)])
    cornering = pace.cornering * envelope.cornering * slickest
    limits = np.sqrt(cornering / np.maximum(np.abs(path.curvature), cornering / TOP_SPEED**2))
    limits = np.maximum(limits, WALKING_PACE)
    if not path.closed:
        limits[path.distance > path.distance[-1] - STOPPING_GAP] = 0.0

    def slowing(surface: float, speed: float, lateral: float) -> float:
        load = lateral / (envelope.cornering * surface)
        share = lerp(pace.braking, pace.braking_in_corners, ramp(load, 0.15, 0.4))
        # Inside wheels lock early, and at speed a small shortfall is many meters of overshoot.
        share *= lerp(1.0, lerp(0.96, 0.66, ramp(load, 0.2, 0.5)), ramp(speed, 26.0, 38.0))
        return share * (envelope.braking(surface, lateral) + envelope.resistance(speed))

    return _sweep(path, slickest, limits, slowing, direction=-1)


def carried_speeds(envelope: Envelope, path: Path, surfaces: Floats, pace: Pace) -> Floats:
    """What the car reaches within those limits: on a flying lap, or an open road from rest."""
    limits = speed_limits(envelope, path, surfaces, pace)
    if not path.closed:
        limits[0] = 0.0

    def gaining(surface: float, speed: float, lateral: float) -> float:
        drive = min(envelope.traction(surface, lateral), envelope.thrust(speed))
        return drive - envelope.resistance(speed)

    return _sweep(path, surfaces, limits, gaining, direction=1)


def _sweep(
    path: Path,
    surfaces: Floats,
    limits: Floats,
    rate: Callable[[float, float, float], float],
    direction: int,
) -> Floats:
    """Go along the path, forward or back, and let the speed grow no faster than `rate`."""
    order = np.arange(len(limits))[::direction]
    if path.closed:
        # From the slowest place, which nothing else can slow further.
        order = np.roll(order, -int(limits[order].argmin()))
    steps = np.abs(np.diff(path.places[order], append=0))
    columns = limits[order], surfaces[order], np.abs(path.curvature[order]), steps
    reached, speeds = float(limits[order[0]]), []
    for limit, surface, bend, step in np.column_stack(columns).tolist():
        speed = min(limit, reached)
        speeds.append(speed)
        square = speed * speed
        reached = sqrt(max(square + 2 * step * rate(surface, speed, square * bend), 0.0))
    return np.array(speeds)[np.argsort(order)]
