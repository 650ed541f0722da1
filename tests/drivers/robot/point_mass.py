"""The lap time of an ideal point mass on a given line. It shares no code with the planner.

The point uses all of its tires' peak grip in any direction, with no margin and no loss to load
transfer, and always has the best gear in. Only its driven wheels can push it.
"""

import numpy as np

GRAVITY = 9.81
STEP = 0.5


def point_mass_time(car, track, path):
    """From rest where a car waits, timed from the start line. It stops where an open road ends."""
    bend, grip = _sampled(car, track, path)
    waiting = round(5 / STEP)
    if track.closed:
        timed = slice(waiting, waiting + len(bend))
        bend, grip = (np.concatenate((v[-waiting:], v, v)) for v in (bend, grip))
    else:
        timed = slice(1, -round(3 / STEP))
        bend, grip = bend[waiting:], grip[waiting:]

    speed = np.sqrt(grip / np.maximum(bend, 1e-5)).tolist()
    speed[0] = speed[-1] = 0.0
    bend, grip, engine = bend.tolist(), grip.tolist(), _engine(car)
    drag = 0.6 * car.body.drag_area / car.body.mass

    def spare(i):
        return max(grip[i] ** 2 - (speed[i] ** 2 * bend[i]) ** 2, 0.0) ** 0.5

    def resistance(i):
        return drag * speed[i] ** 2 + car.tires.rolling_resistance * GRAVITY

    for i in range(len(speed) - 1):
        push = min(spare(i) * _driven_share(car, spare(i)), engine[int(speed[i] * 10)])
        reached = max(speed[i] ** 2 + 2 * STEP * (push - resistance(i)), 0.0) ** 0.5
        speed[i + 1] = min(speed[i + 1], reached)
    for i in range(len(speed) - 1, 0, -1):
        reached = (speed[i] ** 2 + 2 * STEP * (spare(i) + resistance(i))) ** 0.5
        speed[i - 1] = min(speed[i - 1], reached)
    return float((STEP / np.array(speed[timed])).sum())


def _sampled(car, track, path):
    """The line's curvature and the acceleration that the tires can give, at every step."""
    at = np.arange(0, path.distance[-1], STEP)
    places = np.interp(at, path.distance, path.places)
    surface = np.array([track.ground_at(p.real, p.imag).surface.grip for p in places.tolist()])
    front = car.body.front_weight
    tires = front * car.tires.front.max_grip + (1 - front) * car.tires.rear.max_grip
    return np.abs(np.interp(at, path.distance, path.curvature)), surface * tires * GRAVITY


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
