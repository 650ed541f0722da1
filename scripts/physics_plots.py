"""Remakes the plots of docs/physics.md from the simulation: python -m scripts.physics_plots"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from sandbox.vehicle.setup import Tire
from sandbox.vehicle.tires import tire_curve
from tests.vehicle import commonroad, marty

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
    panels[0].set_ylabel("yaw rate (rad/s)")
    panels[0].legend(frameon=False, loc="lower right")
    figure.savefig(FOLDER / "commonroad.png")


def plot_suspension() -> None:
    figure, (roll, loads) = plt.subplots(1, 2, figsize=(9, 2.8))
    ours, reference = commonroad.roll_and_loads("slalom")
    for values, style in ((reference, {"color": "0.78", "lw": 4}), (ours, {"lw": 1.2})):
        roll.plot(commonroad.TIMES, np.degrees(values[:, 0]), **style)
        loads.plot(commonroad.TIMES, values[:, 1:], **style)
    roll.legend(["CommonRoad", "Drift Sandbox"], frameon=False)
    roll.set(xlabel="time (s)", ylabel="roll (°)", title="Roll in the slalom")
    loads.set(xlabel="time (s)", ylabel="load (N)", title="The four wheel loads")
    figure.savefig(FOLDER / "suspension.png")


def print_checks() -> None:
    for maneuver in commonroad.MANEUVERS | commonroad.HARD_MANEUVERS:
        frames, states = commonroad.single_track(maneuver)
        yaw = commonroad.mismatch(np.array([frame.yaw_rate for frame in frames]), states[:, 5])
        ours = np.degrees(max(abs(frame.drift_angle) for frame in frames))
        theirs = np.degrees(np.abs(states[:, 6]).max())
        print(f"{maneuver}: yaw rate {yaw:.1%}, sideslip {ours:.1f}° against {theirs:.1f}°")
    for maneuver in commonroad.MANEUVERS:
        own, reference = commonroad.roll_and_loads(maneuver)
        roll, *loads = map(commonroad.mismatch, own.T, reference.T)
        print(f"{maneuver}: roll {roll:.1%}, worst wheel load {max(loads):.1%}")
    frames, states = commonroad.multi_body(braking := "hard braking in a turn")
    own = np.array([frame.yaw_rate for frame in frames])
    print(f"{braking}: {commonroad.mismatch(own, states[:, 5]):.1%} from the multi-body model")
    apart = commonroad.mismatch(states[:, 5], commonroad.yaw_rates(braking)[1])
    print(f"{braking}: their two models are {apart:.1%} apart")
    for height in (0, 0.45):
        found = ", ".join(f"{k} {v:.1f}" for k, v in marty.steady_drift(height).items())
        print(f"MARTY with its center of mass {height} m high: {found}")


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
    plot_suspension()
    print_checks()
