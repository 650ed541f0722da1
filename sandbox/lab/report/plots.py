"""The plots of a sweep and of a fit, as SVG. Names stay out of Matplotlib: the page has them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import StringIO

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure

from sandbox.core import palette
from sandbox.core.text import axis_title
from sandbox.lab.log_replay import Stretch
from sandbox.lab.metric import Metric
from sandbox.lab.report.lap_figures import css
from sandbox.lab.sweep import Sweep
from sandbox.track.arrays import Floats

WIDTH = 11.0
"""In inches, which the page scales to its own width."""


def sweep_plot(sweep: Sweep, metric: Metric) -> str:
    """A gap is a setup that could not do the test. Bars show the noise, and a ring the setup."""
    results = np.array(sweep.results(metric), dtype=float)
    noise = [metric.noise(result or 0.0) for result in sweep.results(metric)]
    own = np.array([value == sweep.own_value for value in sweep.values])
    values = np.array(sweep.values)
    values = values if sweep.field.choices else values * sweep.field.scale
    with _figure(3.2) as figure:
        axes = figure.add_subplot()
        marks = "o" if sweep.field.choices else "o-"
        axes.errorbar(values, results, noise, fmt=marks, capsize=3, color=css(palette.ACCENT))
        axes.plot(values[own], results[own], "o", ms=14, mfc="none", mec=css(palette.TEXT))
        axes.set_xlabel(axis_title(sweep.field.label, sweep.field.unit))
        axes.set_title(axis_title(metric.label, metric.unit))
        axes.margins(0.05, 0.1)
        return _svg(figure)


def fit_plot(stretches: Sequence[Stretch], responses: Sequence[Floats]) -> str:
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
        "svg.hashsalt": "drift-sandbox",  # the same results then give the same bytes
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
