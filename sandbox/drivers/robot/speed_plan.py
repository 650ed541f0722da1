"""Plans the speed: how fast a car can take each place of a line, and at what drift angle."""

from collections.abc import Callable
from math import asin, cos, radians, sqrt
from typing import Final, NamedTuple

import numpy as np

from sandbox.core.maths import GRAVITY, lerp, ramp
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.robot.corridor import obstacles_of
from sandbox.drivers.robot.envelope import TOP_SPEED, PerformanceEnvelope
from sandbox.drivers.robot.path import Path
from sandbox.drivers.robot.route import SideRoads, gate_samples, gates_of
from sandbox.track.arrays import Flags, Floats
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

MOST_DRIFTING: Final = 0.95
"""A drift that is planned for more of the car's cornering than this runs wide."""
WALKING_PACE: Final = 2.0
"""Even a kink in the line is taken this fast."""
STOPPING_GAP: Final = 1.0
"""Meters short of an open road's end at which the plan reaches its last speed."""
USUAL_RADIUS: Final = 30.0
"""Of the corner in which a car's power is weighed against its grip."""
SLOWEST_DRIFT, FADE_IN = 6.0, 2.0
SHALLOWEST_DRIFT: Final = radians(15)
TRIED_LOADS: Final = np.arange(0.4, 1.0, 0.025).tolist()
"""Shares of the car's cornering at which to try for a drift."""
LOAD_CAUTION = 0.8, 1.1
"""How much of a dip's extra load a plan counts on, and how much of a crest's loss it allows for."""
BANK_CAUTION: Final = 0.97
"""Tires give less than their share for the extra load of a banked turn."""
GATHERING: Final = 1.5
"""The m/s² at which a car that has been dawdling is sure to get up to speed for a corner."""
LONGEST_ESCAPE, ESCAPE_WIDTH = 300.0, 2.0
"""How far the ground beyond an open road is searched, and how far to either side."""


class GripShares(NamedTuple):
    """The shares of the car's limits that a plan counts on. The rest is for corrections."""

    cornering: float
    braking: float
    braking_in_corners: float
    """A drifting car has its rear wheels spinning, and can shed little speed."""

    def scaled(self, cornering: float, braking: float) -> "GripShares":
        return GripShares(
            cornering * self.cornering, braking * self.braking, braking * self.braking_in_corners
        )


GRIP_SHARES: Final = GripShares(cornering=0.98, braking=0.965, braking_in_corners=0.95)


def drift_shares(envelope: PerformanceEnvelope) -> GripShares:
    """A weak car can slide only near its limit, and one that scrubs little must brake early."""
    strength = envelope.strength(1.0, 1.3 * sqrt(envelope.cornering * USUAL_RADIUS))
    scrubbing = envelope.scrubbing()
    cornering = lerp(MOST_DRIFTING, 0.85, ramp(strength, 1.05, 1.35)) * lerp(0.84, 1.0, scrubbing)
    return GripShares(cornering, braking=0.75, braking_in_corners=lerp(0.1, 0.65, scrubbing))


class RoadSpeeds(NamedTuple):
    """One value for each sample of a track's line."""

    speed: Floats
    driftable: Flags


def road_speeds(car: CarSetup, track: Track) -> RoadSpeeds:
    """The speed that a car can carry down the middle of the road, and where it could drift."""
    line, samples, envelope = track.line, gate_samples(track), PerformanceEnvelope(car)
    path = Path(line.places[samples], track.closed)
    profile = profile_along(path, track)
    speeds = carried_speeds(envelope, path, profile, GRIP_SHARES, end_speed(envelope, path, track))
    loads = speeds**2 * np.abs(path.curvature) / (envelope.cornering * profile.surface)
    rows = zip(profile.surface.tolist(), speeds.tolist(), loads.tolist(), strict=True)
    angles = [drift_angle(envelope, *row) for row in rows]
    speed, angle = (np.interp(line.distance, line.distance[samples], v) for v in (speeds, angles))
    return RoadSpeeds(speed, angle >= SHALLOWEST_DRIFT)


def drift_angle(
    envelope: PerformanceEnvelope, surface: float, speed: float, load: float, power: float = 1.0
) -> float:
    """The angle to drift at, in a turn that takes the share `load` of the car's cornering.

    Sliding tires push sideways whether the line needs it or not, so a gentle turn allows none.
    """
    driven = asin(min(envelope.strength(surface, 1.3 * speed), 0.94))
    tilt = lerp(radians(65), driven, power)
    deepest = min(envelope.deepest_drift, lerp(radians(26), 0.75 * tilt, power))
    least = 0.7 * cos(tilt)
    under_way = ramp(speed, SLOWEST_DRIFT - FADE_IN, SLOWEST_DRIFT + FADE_IN)
    depth = sqrt(ramp(load, least, least + 0.4) + 0.01)
    return deepest * under_way * depth * ramp(load, least, least + 0.1)


def _slowest_drift(
    envelope: PerformanceEnvelope, spare: float, surface: float, bend: float
) -> float:
    """The least speed at which the car drifts a bend, found by raising it."""
    speed = SLOWEST_DRIFT + FADE_IN
    for load in TRIED_LOADS:
        speed = max(speed, sqrt(load * envelope.cornering * surface / bend))
        if drift_angle(envelope, surface, speed, load - spare) > SHALLOWEST_DRIFT:
            break
    return speed


class RoadProfile(NamedTuple):
    """The ground under a path, with a value for each of its places."""

    surface: Floats
    """Its grip, as a share of asphalt's."""
    grade: Floats
    bank: Floats
    """Positive where the right is higher."""
    vertical_curvature: Floats
    """Positive in a dip."""


def level_profile(path: Path, surface: float | Floats) -> RoadProfile:
    level = np.zeros(len(path.places))
    return RoadProfile(level + surface, level, level, level)


def profile_along(path: Path, track: Track, roads: SideRoads = ()) -> RoadProfile:
    """For a path with a place at each gate of a route."""
    gates = gates_of(track, roads)
    places = zip(path.places.tolist(), gates.level.tolist(), strict=True)
    surface = np.array([track.ground_at(p.real, p.imag, level).surface.grip for p, level in places])
    if track.flat:
        return level_profile(path, surface)
    bank = gates.bank
    offset = ((path.places - gates.center) * np.exp(-1j * gates.heading)).imag
    grade = np.gradient(gates.z - offset * np.tan(bank), path.distance)
    return RoadProfile(surface, grade, bank, np.gradient(grade, path.distance))


def end_speed(envelope: PerformanceEnvelope, path: Path, track: Track) -> float:
    """How fast the car may run off the end of an open road, and still stop short of anything."""
    if track.closed or not track.has_road:
        return 0.0
    ahead = np.arange(0.0, LONGEST_ESCAPE, 2.0)
    places = path.places[-1] + ahead * np.exp(1j * path.heading[-1])
    obstacles = obstacles_of(track, edge_walls=False, around=complex(places.mean()))
    blocked = obstacles.clearance(places, ESCAPE_WIDTH) < ESCAPE_WIDTH
    room = max(ahead[blocked].min(initial=LONGEST_ESCAPE) - 2 * ESCAPE_WIDTH, 0.0)
    braking = 0.7 * envelope.braking(SURFACES[track.spec.runoff].grip, 0.0)
    return sqrt(2 * braking * room)


def speed_limits(
    envelope: PerformanceEnvelope,
    path: Path,
    profile: RoadProfile,
    shares: GripShares,
    at_end: float = 0.0,
    most: Floats | float = TOP_SPEED,
) -> Floats:
    """The most at each place from which the car can still make every corner, crest and the end.

    With bank b toward the turn, curvature k across and c upward, and G = g + c v², the tires
    must give k v² cos b - G sin b of side force from a load of G cos b + k v² sin b.
    """
    profile = _cautious(profile, envelope)
    grip = shares.cornering * envelope.cornering * profile.surface / GRAVITY
    bank = profile.bank * np.sign(path.curvature)
    held = np.maximum(grip * np.cos(bank) + np.sin(bank), 0.0)
    bend = np.abs(path.curvature) * (np.cos(bank) - grip * np.sin(bank))
    bend -= profile.vertical_curvature * held
    limits = np.sqrt(GRAVITY * held / np.maximum(bend, GRAVITY * held / TOP_SPEED**2 + 1e-12))
    limits = np.maximum(np.minimum(limits, most), WALKING_PACE)
    if not path.closed:
        last = path.distance > path.length - STOPPING_GAP
        limits[last] = np.minimum(limits[last], at_end)

    def slowing(surface: float, speed: float, lateral: float, climb: float) -> float:
        load = lateral / (envelope.cornering * surface)
        share = lerp(shares.braking, shares.braking_in_corners, ramp(load, 0.15, 0.4))
        # Inside wheels lock early, and at speed a small shortfall is many meters of overshoot.
        share *= lerp(1.0, lerp(0.96, 0.66, ramp(load, 0.2, 0.5)), ramp(speed, 26.0, 38.0))
        return share * (envelope.braking(surface, lateral) + envelope.resistance(speed)) + climb

    return _limit_by_rate(path, profile, limits, slowing, direction=-1)


def carried_speeds(
    envelope: PerformanceEnvelope,
    path: Path,
    profile: RoadProfile,
    shares: GripShares,
    at_end: float = 0.0,
) -> Floats:
    """What the car reaches within those limits: on a flying lap, or an open road from rest."""
    limits = speed_limits(envelope, path, profile, shares, at_end)
    if not path.closed:
        limits[0] = 0.0

    def gaining(surface: float, speed: float, lateral: float, climb: float) -> float:
        return envelope.acceleration(surface, lateral, speed) - climb

    return _limit_by_rate(path, profile, limits, gaining, direction=1)


def drifting_speeds(
    envelope: PerformanceEnvelope, path: Path, profile: RoadProfile, bends: Floats, spare: float
) -> Floats:
    """The least at each place from which the car can drift each of the `bends` that is not 0.

    A slow drift cuts inside its line. Steering back out may take the share `spare` off the load.
    """
    rows = zip(profile.surface.tolist(), bends.tolist(), strict=True)
    least = np.array([_slowest_drift(envelope, spare, *row) if row[1] else 0.0 for row in rows])
    # By v² = u² + 2 a s, the place ahead that asks the most decides. A loop runs into a second lap.
    laps = 1 + path.closed
    gained = 2 * GATHERING * np.concatenate([path.distance + n * path.length for n in range(laps)])
    needed = np.maximum.accumulate((np.tile(least, laps) ** 2 - gained)[::-1])[::-1] + gained
    speeds: Floats = np.sqrt(needed[: len(least)].clip(0.0))
    return speeds


def _cautious(profile: RoadProfile, envelope: PerformanceEnvelope) -> RoadProfile:
    """Each place is as bad as its neighbors, and extra load counts for less than lost load."""

    def worst(values: Floats) -> Floats:
        least: Floats = np.minimum.reduce([np.roll(values, shift) for shift in (-1, 0, 1)])
        return least

    # Downforce grows with speed squared, as the load in a dip does.
    upward = worst(profile.vertical_curvature) + envelope.downforce
    upward *= np.where(upward > 0, *LOAD_CAUTION)
    return profile._replace(
        surface=worst(profile.surface), bank=BANK_CAUTION * profile.bank, vertical_curvature=upward
    )


def _limit_by_rate(
    path: Path,
    profile: RoadProfile,
    limits: Floats,
    rate: Callable[[float, float, float, float], float],
    direction: int,
) -> Floats:
    """Go along the path, forward or back, and let the speed grow no faster than `rate`."""
    order = np.arange(len(limits))[::direction]
    if path.closed:
        # From the slowest place, which nothing else can slow further.
        order = np.roll(order, -int(limits[order].argmin()))
    steps = np.abs(np.diff(path.places[order], append=0))
    climbs = GRAVITY * np.sin(np.arctan(profile.grade))
    tilt = np.cos(profile.bank), np.sin(profile.bank)
    columns = limits, path.curvature, profile.surface, profile.vertical_curvature, climbs, *tilt
    rows = np.column_stack((steps, np.column_stack(columns)[order])).tolist()
    reached, speeds = float(limits[order[0]]), []
    for step, limit, bend, surface, upward, climb, level, banked in rows:
        speed = min(limit, reached)
        speeds.append(speed)
        square = speed * speed
        weight, turning = GRAVITY + square * upward, square * bend
        load = max(weight * level + turning * banked, 0.1) / GRAVITY
        gain = rate(surface * load, speed, abs(turning * level - weight * banked), climb)
        reached = sqrt(max(square + 2 * step * gain, min(square, WALKING_PACE**2)))
    return np.array(speeds)[np.argsort(order)]
