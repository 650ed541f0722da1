"""Fills in all that an owner's figures leave out, from physics and rules of thumb."""

from collections.abc import Mapping
from math import radians, sqrt, tau

from sandbox.core.errors import SandboxError
from sandbox.core.maths import GRAVITY, clamp
from sandbox.formats.validation import validate
from sandbox.lab.fields import estimates_in, fields_of, tidy, with_estimates, with_values
from sandbox.lab.own_car.figures import Figures
from sandbox.lab.own_car.powertrain import DRIVELINE_LOSS, IDLE_RPM, Peaks, gearing
from sandbox.lab.own_car.tire_sizes import COMPOUNDS, TireSize, heat_values, tire_values
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.suspension import TIRE_RATE

USUAL_MOTION_RATIO = 0.9
"""Between a strut's 0.95 and a double wishbone's 0.7, and nearer the commoner."""
FRONT_WEIGHT = {"rwd": 0.53, "fwd": 0.62, "awd": 0.58}
FRONT_ROLL_SHARE = {"rwd": 0.05, "fwd": -0.1, "awd": -0.04}
"""Beyond the front's share of the weight. A driven axle is left with less of the transfer."""
LOCK_DEG = {"rwd": 45.0, "fwd": 36.0, "awd": 38.0}
"""Drive shafts limit it. 45° is about the most that a road car has."""
ROLL_PER_G = radians(9.0)
"""At a ride frequency of 1 Hz. It falls with the square of that: about 4°/g for a sports car."""
DAMPING_RATIO = 0.45
SHIFT_TIME = 0.25
"""A quick change by hand."""


def estimate_car(figures: Figures) -> CarSetup:
    layout = figures.layout or "rwd"
    compound = figures.likely_compound
    rear_tires = figures.rear_tires or figures.tires
    blank = {"tires": {"heat": {}}, "suspension": {}, "drivetrain": {"layout": layout}}
    car = validate({"name": figures.name, **blank}, CarSetup, figures.name)
    measured = {
        "body.mass": figures.mass,
        "body.wheelbase": figures.wheelbase,
        "body.front_weight": figures.front_weight,
    }
    car = _with_rounded(car, _body(figures, layout))
    car = with_values(car, {path: round(value, 4) for path, value in measured.items() if value})
    car = with_tires(car, figures.tires, rear_tires, compound)
    car = _with_powertrain(car, figures)
    car = _with_rounded(car, _brakes(car) | _suspension(car, figures, compound))
    springs = {f"suspension.{axle}.spring_rate": r for axle, r in _given_rates(figures).items()}
    sizes = " and ".join(map(str, dict.fromkeys((figures.tires, rear_tires))))
    known = {
        **measured,
        "tires.radius": car.tires.radius,
        "engine.redline_rpm": figures.redline,
        "drivetrain.layout": figures.layout,
        "drivetrain.gears": figures.gears,
        "drivetrain.final_drive": figures.final_drive,
        **dict.fromkeys(springs, figures.motion_ratio),
    }
    rest = {
        "description": f"Made from its owner's figures, on {sizes} {compound} tires.",
        "steering.lock_deg": LOCK_DEG[layout],
        "appearance.style": _style(car, figures.tires),
    }
    car = with_values(car, rest | springs)
    paths = (field.path for field in fields_of(car))
    return with_estimates(car, {path for path in paths if not known.get(path.partition("[")[0])})


def with_tires(car: CarSetup, front: TireSize, rear: TireSize, compound: str) -> CarSetup:
    """All but the radius are marked as estimates."""
    values = tire_values(front, rear, compound, car.drivetrain.layout)
    values |= heat_values(compound) if car.tires.heat else {}
    car = _with_rounded(car, values)
    return with_estimates(car, {*estimates_in(car), *values} - {"tires.radius"})


def wheel_rate(spring: float, motion_ratio: float | None) -> float:
    """The motion ratio is the spring's travel over the wheel's."""
    rate = spring * (motion_ratio or USUAL_MOTION_RATIO) ** 2
    if not 10e3 <= rate <= 200e3:
        raise SandboxError(
            f"That spring gives {rate / 1000:.3g} N/mm at the wheel, which must be from 10 to 200. "
            "Check its rate and the motion ratio."
        )
    return round(rate)


def _with_rounded(car: CarSetup, values: Mapping[str, float]) -> CarSetup:
    """Each to three digits, and within its field's range."""
    fields = {field.path: field for field in fields_of(car)}
    return with_values(
        car,
        {
            path: clamp(value and tidy(value, abs(value)), fields[path].low, fields[path].high)
            for path, value in values.items()
        },
    )


def _body(figures: Figures, layout: str) -> dict[str, float]:
    """Sizes grow with mass, about as from a 900 kg roadster to a 2,200 kg sedan."""
    size, tires = figures.mass / 1300, figures.tires
    wheelbase = figures.wheelbase or 2.55 * size**0.28
    # Makers fit wider rear tires as the weight moves back.
    stagger = max((figures.rear_tires or tires).width - tires.width, 0.0)
    front_weight = figures.front_weight or FRONT_WEIGHT[layout] - min(1.5 * stagger, 0.12)
    track_width = 1.5 * size**0.16
    # Tall sidewalls go with tall cars: 0.47 m for a roadster, and 0.66 m for a pickup.
    cg_height = 0.29 + tires.sidewall + 0.11 * size
    width, height = track_width + 0.24, cg_height / 0.39
    return {
        "body.wheelbase": wheelbase,
        "body.front_weight": front_weight,
        "body.cg_height": cg_height,
        "body.track_width": track_width,
        "body.length": 1.72 * wheelbase,
        "body.width": width,
        "body.drag_area": 0.34 * 0.84 * width * height,  # the front fills 84 % of its rectangle
    }


def _with_powertrain(car: CarSetup, figures: Figures) -> CarSetup:
    peaks, layout = Peaks.of(figures), car.drivetrain.layout
    if peaks.torque > 2500:
        raise SandboxError(f"That power takes {peaks.torque:,.0f} N m, and the most is 2,500.")
    loss = DRIVELINE_LOSS[layout]
    gears, final_drive = gearing(figures, peaks, car.tires.radius, car.body.drag_area, loss)
    values = {
        "engine.redline_rpm": peaks.redline,
        "engine.idle_rpm": IDLE_RPM,
        "engine.driveline_loss": loss,
        "engine.torque_curve": peaks.curve(),
        "engine.turbo": {} if figures.turbo else None,
        "drivetrain.gears": gears,
        "drivetrain.final_drive": final_drive,
        "drivetrain.locking": 0.6 if layout == "rwd" else 0.3,
        "drivetrain.shift_time": SHIFT_TIME,
    }
    inertia = {"engine.inertia": 0.12 * (peaks.torque / 200) ** 0.6}
    return _with_rounded(with_values(car, values), inertia)


def _brakes(car: CarSetup) -> dict[str, float]:
    """Strong enough to lock the wheels, and the front ones first."""
    body, tire = car.body, car.tires.front
    grip = tire.max_grip * tire.longitudinal_grip
    locking = grip * body.mass * GRAVITY * car.tires.radius
    front_load = body.front_weight + grip * body.cg_height / body.wheelbase
    return {
        "brakes.torque": 1.15 * locking,
        "brakes.front_bias": round(min(front_load - 0.02, 0.88), 2),
        "brakes.handbrake_torque": 1.5 * locking * (1 - body.front_weight),
    }


def _suspension(car: CarSetup, figures: Figures, compound: str) -> dict[str, float]:
    """Springs from the ride frequency, and bars to make up the roll stiffness and its balance."""
    body, rubber = car.body, COMPOUNDS[compound]
    roll_rate = body.mass * GRAVITY * body.cg_height * rubber.ride_frequency**2 / ROLL_PER_G
    roll_rate /= body.track_width**2 / 2  # as a rate at one front and one rear wheel together
    front_roll = body.front_weight + FRONT_ROLL_SHARE[car.drivetrain.layout]
    # Wider rear tires would add understeer, so they are given more of the transfer.
    stagger = (figures.rear_tires or figures.tires).width / figures.tires.width - 1
    front_roll -= clamp(0.4 * stagger, 0.0, 0.1)
    weights = {"front": body.front_weight, "rear": 1 - body.front_weight}
    roll_shares = {"front": front_roll, "rear": 1 - front_roll}
    # The rear is sprung a tenth quicker, so that the body rides a bump flat.
    usual = {
        axle: weights[axle] * body.mass / 2 * (tau * quicker * rubber.ride_frequency) ** 2
        for axle, quicker in (("front", 1.0), ("rear", 1.1))
    }
    roll_rate = max(roll_rate, *(_on_tire(usual[axle]) / roll_shares[axle] for axle in usual))
    given = _given_rates(figures)
    values = {"suspension.rear.toe_deg": 0.1}
    for axle, other in (("front", "rear"), ("rear", "front")):
        # Other springs go with the usual bars. If one is given, its mate keeps the balance.
        mate = given.get(other, 0.0) * roll_shares[axle] / roll_shares[other]
        rate = given.get(axle) or mate or usual[axle]
        in_roll = _off_tire(min(roll_shares[axle] * roll_rate, 0.6 * TIRE_RATE))
        values |= {
            f"suspension.{axle}.spring_rate": rate,
            f"suspension.{axle}.anti_roll_bar": round(in_roll - usual[axle], -2),
            f"suspension.{axle}.damping": DAMPING_RATIO
            * sqrt(2 * rate * weights[axle] * body.mass),
            f"suspension.{axle}.camber_deg": rubber.camber_deg,
        }
    return values


def _given_rates(figures: Figures) -> dict[str, float]:
    springs = {"front": figures.springs, "rear": figures.rear_springs}
    return {axle: wheel_rate(rate, figures.motion_ratio) for axle, rate in springs.items() if rate}


def _on_tire(rate: float) -> float:
    """In series with the tire's own stiffness."""
    return rate * TIRE_RATE / (TIRE_RATE + rate)


def _off_tire(rate: float) -> float:
    return rate * TIRE_RATE / (TIRE_RATE - rate)


def _style(car: CarSetup, tires: TireSize) -> str:
    if tires.diameter > 0.76:
        return "pickup"
    if car.body.front_weight < 0.46:
        return "supercar"
    return {"rwd": "coupe", "fwd": "hatchback", "awd": "sedan"}[car.drivetrain.layout]
