"""Fills in the report's templates. They escape all text, and are trusted only with the plots."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sandbox.core import palette
from sandbox.formats.files import write_atomically
from sandbox.lab.comparison import Comparison
from sandbox.lab.fields import differences
from sandbox.lab.metrics import METRICS
from sandbox.lab.report.plots import css, fit_plot, lap_channels, lap_map, sweep_plot
from sandbox.lab.sweep import Sweep
from sandbox.track.compiled import Track

if TYPE_CHECKING:  # SciPy's optimizers are slow to load
    from sandbox.lab.log_fit import Fit


class _Lap(NamedTuple):
    title: str
    names: list[str]
    plots: list[Markup]


def write_report(comparison: Comparison, path: Path) -> None:
    colors = dict(zip(comparison.names, map(css, palette.SERIES_COLORS), strict=False))
    track, laps = Track(comparison.track), []
    for key, overlay in comparison.overlays.items():
        names = [trace.name for trace in overlay.traces]
        used = [colors[name] for name in names]
        plots = lap_map(track, overlay, used), lap_channels(overlay, used)
        laps.append(_Lap(METRICS[key].label, names, list(map(Markup, plots))))
    write_page(
        path,
        "comparison.html",
        comparison=comparison,
        colors=colors,
        metrics=METRICS.values(),
        differences=differences(comparison.cars),
        laps=laps,
    )


def write_sweep(sweep: Sweep, path: Path) -> None:
    write_page(path, "sweep.html", sweep=sweep, plot=Markup(sweep_plot(sweep)))


def write_fit(fit: "Fit", path: Path) -> None:
    write_page(path, "fit.html", fit=fit, plot=Markup(fit_plot(fit.stretches, fit.responses[1])))


def write_page(path: Path, template: str, **content: object) -> None:
    templates = Environment(
        loader=PackageLoader("sandbox.lab.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template(template).render(palette=palette, css=css, **content)
    write_atomically(path, page.encode())
