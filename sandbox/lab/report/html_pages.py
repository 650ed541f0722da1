"""Fills in the report's templates. They escape all text, and are trusted only with the plots."""

from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sandbox.core import palette
from sandbox.formats.files import write_atomically
from sandbox.formats.privacy import name_for_sending
from sandbox.lab.channels import FIRST_SHOWN, GROUPS, LEADING
from sandbox.lab.comparison import Comparison
from sandbox.lab.fields import differences
from sandbox.lab.measurement import METRIC_GROUPS, METRICS
from sandbox.lab.metric import baseline_noise
from sandbox.lab.report.lap_figures import LapFigures, css
from sandbox.lab.splits import result_texts, splits_of, totals, verdicts
from sandbox.lab.sweep import Sweep
from sandbox.track.compiled import Track

if TYPE_CHECKING:  # SciPy's optimizers and statistics are slow to load
    from sandbox.lab.log_fit import Fit
    from sandbox.lab.run_comparison import RunComparison
    from sandbox.lab.setup_corners import CornerStudy


_SETUP_CHANNELS = *LEADING, *(c.key for c in GROUPS["Slip angle"])


def write_report(comparison: Comparison, path: Path) -> None:
    colors, track = _colors(comparison.names), Track(comparison.track)
    laps = {
        METRICS[key].label: LapFigures(track, overlay, _SETUP_CHANNELS)
        for key, overlay in comparison.overlays.items()
    }
    write_page(
        path,
        "comparison.html",
        comparison=comparison,
        colors=colors,
        groups=METRIC_GROUPS,
        baseline_noise=baseline_noise,
        differences=differences(comparison.cars),
        laps=laps,
    )


def write_runs(comparison: "RunComparison", path: Path, corners: "CornerStudy") -> None:
    write_page(
        path,
        "runs.html",
        comparison=comparison,
        colors=_colors(comparison.names),
        corners=corners,
        differences=comparison.differences,
        lap=LapFigures(comparison.track, comparison.overlay, comparison.overlay.channels),
        first_shown=FIRST_SHOWN,
        groups=GROUPS,
        splits={measure: splits_of(comparison.overlay, measure) for measure in comparison.measures},
        result_texts=result_texts,
        totals=totals,
        verdicts=verdicts,
    )


def write_sweep(sweep: Sweep, path: Path) -> None:
    from sandbox.lab.report.plots import sweep_plot  # Matplotlib is slow to load

    plots = [Markup(sweep_plot(sweep, metric)) for metric in sweep.metrics]
    write_page(path, "sweep.html", sweep=sweep, plots=plots)


def write_fit(fit: "Fit", path: Path) -> None:
    from sandbox.lab.report.plots import fit_plot  # Matplotlib is slow to load

    write_page(path, "fit.html", fit=fit, plot=Markup(fit_plot(fit.stretches, fit.responses[1])))


def write_page(path: Path, template: str, **content: object) -> None:
    templates = Environment(
        loader=PackageLoader("sandbox.lab.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["title_of"] = name_for_sending
    page = templates.get_template(template).render(palette=palette, css=css, **content)
    write_atomically(path, page.encode())


def _colors(names: list[str]) -> dict[str, str]:
    return dict(zip(names, map(css, palette.SERIES_COLORS), strict=False))
