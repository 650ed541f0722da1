"""The report's plots, as SVG. No name goes through Matplotlib: the page writes the legends."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sandbox.core import palette
from sandbox.core.readable import axis_title
from sandbox.lab.overlay import Channel, Overlay
from sandbox.lab.sweep import Sweep
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

if TYPE_CHECKING:
    from sandbox.lab.log_replay import Stretch

WIDTH = 11.0
"""In inches, which the page scales to its own width."""


def css(color: palette.Color) -> str:
    return f"#{bytes(color[:3]).hex()}"


def lap_map(track: Track, overlay: Overlay, colors: Sequence[str]) -> str:
    """The road, the line that each car took, and the corners' numbers."""
    left, right = track.edges
    across, up = np.ptp(np.vstack((left, right)), axis=0)
    with _figure(float(np.clip(WIDTH * up / across, 1.5, 4.5))) as figure:
        axes = figure.add_subplot(aspect="equal")
        axes.set_axis_off()
        axes.fill(*np.vstack((left, right[::-1])).T, color=css(palette.HOVER), linewidth=0)
        axes.plot(*np.array((left[0], right[0])).T, color=css(palette.TEXT), linewidth=2.5)
        # Each line is thinner than the last, so that all show where they lie on each other.
        widths = np.linspace(1.0, 2.8, len(colors))[::-1]
        for trace, color, width in zip(overlay.traces, colors, widths, strict=True):
            axes.plot(trace.x, trace.y, color=color, linewidth=width)
        for corner in overlay.corners:
            _mark(axes, track, corner.apex, str(corner.number))
        _mark(axes, track, 0.0, "Start")
        return _svg(figure)


def lap_channels(overlay: Overlay, colors: Sequence[str]) -> str:
    """The car's channels across the page, then the wheels' laid out as the wheels are."""
    *whole_car, fl, fr, rl, rr = overlay.channels
    whole_car = [each for each in whole_car if each.rows is not overlay.gaps or len(colors) > 1]
    layout: list[Any] = [[each.label, each.label] for each in whole_car]
    layout += [fl.label, fr.label], [rl.label, rr.label]
    with _figure(1.75 * len(layout)) as figure:
        axes = figure.subplot_mosaic(layout, sharex=True)
        for channel in (*whole_car, fl, fr, rl, rr):
            _plot_channel(axes[channel.label], overlay, channel, colors)
        for wheel in fr, rl, rr:
            axes[wheel.label].sharey(axes[fl.label])
        axes[whole_car[-1].label].tick_params(labelbottom=True)
        axes[fl.label].autoscale(axis="y")
        figure.supxlabel("Distance along the road (m). Corners are shaded.", size="medium")
        return _svg(figure)


def sweep_plot(sweep: Sweep) -> str:
    """A gap in the line is a setup that could not do the test. A ring marks the setup's own."""
    results = np.array([reading.value for reading in sweep.readings], dtype=float)
    own = np.array([value == sweep.field.value(sweep.car) for value in sweep.values])
    values = np.array(sweep.values)
    with _figure(4.2) as figure:
        axes = figure.add_subplot()
        axes.plot(values, results, "o" if sweep.field.choices else "o-", color=css(palette.ACCENT))
        axes.plot(values[own], results[own], "o", ms=14, mfc="none", mec=css(palette.TEXT))
        axes.set_xlabel(axis_title(sweep.field.label, sweep.field.unit))
        axes.set_title(axis_title(sweep.metric.label, sweep.metric.unit))
        axes.margins(0.05, 0.1)
        return _svg(figure)


def fit_plot(stretches: Sequence["Stretch"], responses: Sequence[Floats]) -> str:
    """The inputs that the model was given, then what the car and the model did with them."""
    titles = ["Speed (m/s)", "Steering (°)", "Yaw rate (°/s)", "Drift angle (°)"]
    with _figure(8.0) as figure:
        rows = figure.subplots(len(titles), sharex=True)
        for stretch, response in zip(stretches, responses, strict=True):
            angles = np.degrees((stretch.steer_angle, *stretch.motion))
            for axes, values in zip(rows, (stretch.speed, *angles), strict=True):
                axes.plot(stretch.time, values, color=css(palette.INFO), linewidth=0.8)
            for axes, values in zip(rows[2:], np.degrees(response), strict=True):
                axes.plot(stretch.time, values, color=css(palette.ACCENT), linewidth=0.8)
        for axes, title in zip(rows, titles, strict=True):
            axes.set_title(title)
        rows[-1].set_xlabel("Time (s)")
        return _svg(figure)


def _plot_channel(axes: Axes, overlay: Overlay, channel: Channel, colors: Sequence[str]) -> None:
    labeled = -np.inf
    for corner in overlay.corners:
        axes.axvspan(corner.start, corner.end, color=css(palette.RAISED), alpha=0.6, linewidth=0)
        if corner.apex - labeled > np.ptp(overlay.distance) / 25:  # room for the number
            labeled = corner.apex
            top = axes.get_xaxis_transform()
            axes.text(labeled, 0.97, str(corner.number), transform=top, ha="center", va="top")
    for row, color in zip(channel.rows, colors, strict=True):
        axes.plot(overlay.distance, row, color=color)
    axes.set_title(axis_title(channel.label, channel.unit))
    axes.set_xlim(overlay.distance[0], overlay.distance[-1])
    axes.set_ymargin(0.18)


def _mark(axes: Axes, track: Track, distance: float, text: str) -> None:
    """Write beside the road, on the outside of its bend."""
    left, right = track.widths_at(distance)
    turns_left = np.interp(distance, track.line.distance, track.line.curvature) > 0
    x, y, heading = track.pose_at(distance, -right if turns_left else left)
    away = (-1 if turns_left else 1) * np.array((-np.sin(heading), np.cos(heading)))
    offset = away[0] * (8 + 2.5 * len(text)), away[1] * 10
    axes.annotate(text, (x, y), offset, textcoords="offset points", ha="center", va="center")


@contextmanager
def _figure(height: float) -> Iterator[Figure]:
    muted = css(palette.MUTED)
    look = {
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.edgecolor": css(palette.RULE),
        "axes.formatter.useoffset": False,
        "axes.labelcolor": muted,
        "axes.titlecolor": css(palette.TEXT),
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "font.sans-serif": ["Liberation Sans", "Arial", "Helvetica", "DejaVu Sans"],
        "grid.color": css(palette.RAISED),
        "lines.linewidth": 1.4,
        "svg.fonttype": "none",
        "svg.hashsalt": "drift-sandbox",  # the same comparison then gives the same bytes
        "text.color": muted,
        "xtick.color": muted,
        "ytick.color": muted,
        **{f"axes.spines.{side}": False for side in ("left", "right", "top")},
    }
    with style.context(["default", look]):
        yield Figure((WIDTH, height), layout="constrained")


def _svg(figure: Figure) -> str:
    text = StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", transparent=True, metadata=no_metadata)
    return "<svg" + text.getvalue().partition("<svg")[2]
