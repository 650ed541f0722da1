"""The lap time of an ideal point mass on a given line. It shares no code with the planner.

The point uses all of its tires' peak grip along and across the road, with no margin and no loss
to load transfer, and always has the best gear in. Only its driven wheels can push it.
"""

import numpy as np

GRAVITY = 9.81
STEP = 0.5


def point_mass_time(car, track, path):
    """From rest where a car waits, timed from the start line to the finish line."""
    ground = _sampled(car, track, path)
    count, waiting = ground.shape[1], round(5 / STEP)
    if track.closed:
        timed = slice(waiting, waiting + count)
        ground = np.hstack((ground[:, -waiting:], ground, ground))
    else:
        first, last = track.start_line - 5, track.length - track.finish_line
        timed = slice(max(round(first / STEP), 1), -round(last / STEP))
        ground = ground[:, waiting:]
    bend, grip, rise, lean, dip = ground.tolist()
    body, engine = car.body, _engine(car)
    lengthwise = max(car.tires.front.longitudinal_grip, car.tires.rear.longitudinal_grip)
    drag = 0.6 * body.drag_area / body.mass
    wings = 0.6 * (body.front_downforce + body.rear_downforce) / body.mass

    def spare(i, speed):
        """The square of the grip that cornering leaves. Slopes are taken as small."""
        turning = speed**2 * bend[i]
        load = GRAVITY + speed**2 * (dip[i] + wings) + turning * lean[i]
        return (grip[i] * max(load, 0.0)) ** 2 - (turning - GRAVITY * lean[i]) ** 2

    def fastest(i):
        low, high = 0.0, 190.0
        for _ in range(14):
            middle = (low + high) / 2
            low, high = (middle, high) if spare(i, middle) > 0 else (low, middle)
        return low

    def resistance(i):
        return drag * speed[i] ** 2 + (car.tires.rolling_resistance + rise[i]) * GRAVITY

    speed = [0.0, *map(fastest, range(1, len(bend)))]
    for i in range(len(speed) - 1):
        left = lengthwise * max(spare(i, speed[i]), 0.0) ** 0.5
        push = min(left * _driven_share(car, left), engine[int(speed[i] * 10)])
        reached = max(speed[i] ** 2 + 2 * STEP * (push - resistance(i)), 0.0) ** 0.5
        speed[i + 1] = min(speed[i + 1], reached)
    for i in range(len(speed) - 1, 0, -1):
        slowing = lengthwise * max(spare(i, speed[i]), 0.0) ** 0.5 + resistance(i)
        speed[i - 1] = min(speed[i - 1], (speed[i] ** 2 + 2 * STEP * slowing) ** 0.5)
    return float((STEP / np.array(speed[timed])).sum())


def _sampled(car, track, path):
    """At every step: curvature, friction, the slope ahead and to the right, and the dip."""
    at = np.arange(0, path.distance[-1], STEP)
    places, heading = (np.interp(at, path.distance, v) for v in (path.places, path.heading))
    position, surface, slopes = track.position_at(0.0), [], []
    for place in places.tolist():
        position = track.position(place.real, place.imag, position)
        surface.append(track.ground_at(place.real, place.imag, position.level).surface.grip)
        slopes.append(complex(*track.slope_at(place.real, place.imag, position)[1:3]))
    slope = np.array(slopes) * np.exp(-1j * heading)
    front = car.body.front_weight
    tires = front * car.tires.front.max_grip + (1 - front) * car.tires.rear.max_grip
    bend = np.interp(at, path.distance, path.curvature)
    dip = np.gradient(slope.real, STEP)
    return np.array([bend, np.array(surface) * tires, slope.real, -slope.imag, dip])


def _driven_share(car, grip):
    """Of the weight. Driving with this much grip moves some of it to the rear."""
    body = car.body
    moved = min(grip / GRAVITY * body.cg_height / body.wheelbase, 0.5)
    rear = min((1 - body.front_weight) / (1 - moved), 1.0)
    return {"rwd": rear, "fwd": body.front_weight / (1 + moved), "awd": 1.0}[car.drivetrain.layout]


def _engine(car):
    """Acceleration in the best gear, at every tenth of a m/s."""
    curve = car.engine.torque_curve
    leverage = np.array(car.drivetrain.gears) * car.drivetrain.final_drive / car.tires.radius
    rpm = np.arange(0, 200, 0.1)[:, None] * leverage * 60 / (2 * np.pi)
    rpm[:, 0] = np.maximum(rpm[:, 0], car.engine.redline_rpm / 2)  # slipping the clutch
    torque = np.interp(rpm, [p.rpm for p in curve], [p.torque for p in curve])
    force = np.where(rpm <= car.engine.redline_rpm, torque * leverage, 0.0)
    return (force.max(axis=1) / car.body.mass).tolist()
