"""The main figures of a setup that was just made, and which of them the owner gave."""

from sandbox.lab.own_car.estimate import USUAL_MOTION_RATIO
from sandbox.lab.own_car.figures import Figures
from sandbox.lab.own_car.powertrain import Peaks
from sandbox.vehicle.setup import CarSetup


def summary_rows(car: CarSetup, figures: Figures) -> list[tuple[str, str, str]]:
    body, drivetrain, peaks = car.body, car.drivetrain, Peaks.of(figures)
    rows: list[tuple[str, str, object]] = [
        ("Mass", f"{body.mass:,.0f} kg", True),
        ("Power", f"{figures.power.value:,.0f} kW", True),
        ("Torque", f"{peaks.torque:,.0f} N m", figures.torque),
        ("Redline", f"{peaks.redline:,.0f} rpm", figures.redline),
        ("Layout", drivetrain.layout, figures.layout),
        ("Compound", figures.likely_compound, figures.compound),
        ("Front weight", f"{100 * body.front_weight:.3g} %", figures.front_weight),
        ("Wheelbase", f"{body.wheelbase:.4g} m", figures.wheelbase),
        ("Gears", ",".join(f"{gear:g}" for gear in drivetrain.gears), figures.gears),
        ("Final drive", f"{drivetrain.final_drive:g}", figures.final_drive),
    ]
    if figures.springs or figures.rear_springs:
        ratio = figures.motion_ratio
        rows.append(("Motion ratio", f"{ratio or USUAL_MOTION_RATIO:g}", ratio))
    for axle, spring in (("front", figures.springs), ("rear", figures.rear_springs)):
        given = spring and figures.motion_ratio
        rate = getattr(car.suspension, axle).spring_rate
        rows.append((f"{axle.capitalize()} spring, at the wheel", f"{rate / 1000:.3g} N/mm", given))
    return [(label, value, "you" if given else "estimate") for label, value, given in rows]
