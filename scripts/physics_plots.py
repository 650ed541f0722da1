"""Remakes the plots of docs/physics.md from the simulation: python -m scripts.physics_plots"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from sandbox import Controls, Session, load_car
from sandbox.vehicle.setup import Tire
from sandbox.vehicle.tires import tire_curve
from tests.physics import commonroad
from tests.physics.rig import run

FOLDER = Path(__file__).parents[1] / "docs" / "plots"


def plot_tires() -> None:
    figure, (pure, combined) = plt.subplots(1, 2, figsize=(9, 3.2))
    angles = np.linspace(0, 45, 200)
    tires = {"linear": Tire(model="linear"), "magic": Tire(), "magic, shape 1.7": Tire(shape=1.7)}
    for name, tire in tires.items():
        pure.plot(angles, [tire_curve(tire).grip(a) for a in np.radians(angles)], label=name)
    pure.set(xlabel="slip angle (°)", ylabel="side force / load", title="Rolling freely")
    pure.legend(frameon=False)

    ratios = np.linspace(-1, 1, 201)
    slips = np.hypot(ratios, np.tan(np.radians(8)))
    grips = np.array([tire_curve(Tire()).grip(slip) for slip in np.arctan(slips)])
    combined.plot(ratios, grips * np.tan(np.radians(8)) / slips, label="side")
    combined.plot(ratios, grips * ratios / slips, label="forward")
    combined.set(xlabel="slip ratio", ylabel="force / load", title="Locking and spinning, at 8°")
    combined.legend(frameon=False)
    figure.savefig(FOLDER / "tires.png")


def plot_commonroad() -> None:
    figure, panels = plt.subplots(1, 4, figsize=(9, 2.6), sharey=True)
    for panel, maneuver in zip(panels, commonroad.MANEUVERS, strict=True):
        ours, reference = commonroad.yaw_rates(maneuver)
        panel.plot(commonroad.TIMES, reference, color="0.78", linewidth=4, label="CommonRoad")
        panel.plot(commonroad.TIMES, ours, linewidth=1.2, label="Drift Sandbox")
        panel.set(xlabel="time (s)", title=maneuver.capitalize())
        print(f"{maneuver}: {commonroad.mismatch(ours, reference):.1%}")
    panels[0].set_ylabel("yaw rate (rad/s)")
    panels[0].legend(frameon=False, loc="lower right")
    figure.savefig(FOLDER / "commonroad.png")


def plot_assist() -> None:
    session = Session(load_car("rookie"), speed=11, assist="full")
    figure, panel = plt.subplots(figsize=(9, 3))
    phases = {"left + throttle": (1, 1), "throttle": (0, 1), "right + throttle": (-1, 1)}
    frames = []
    for keys, controls in (phases | {"no keys": (0, 0)}).items():
        panel.axvline(session.frame.time, color="0.85", linewidth=1)
        panel.text(session.frame.time + 0.1, 54, keys, color="0.35")
        frames += run(session, 3, Controls(*controls))
    times = [frame.time for frame in frames]
    panel.plot(times, np.degrees([-frame.drift_angle for frame in frames]), label="drift, leftward")
    panel.plot(times, np.degrees([frame.steer_angle for frame in frames]), label="steering")
    panel.set(xlabel="time (s)", ylabel="angle (°)", ylim=(-62, 62))
    panel.legend(frameon=False, loc="lower right")
    figure.savefig(FOLDER / "assist.png")


if __name__ == "__main__":
    plt.rcParams.update(
        {
            "figure.constrained_layout.use": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 10,
            "font.size": 9,
        }
    )
    plot_tires()
    plot_commonroad()
    plot_assist()
