"""One tandem run in pictures: both cars' lines on the map, and the gap between them."""

from collections.abc import Sequence

import numpy as np

from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.text import counted
from sandbox.gui.context import Ui
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.rect import Rect
from sandbox.race.chase_marks import CLOSENESS
from sandbox.race.judging import Deduction
from sandbox.race.tandem import TandemResult
from sandbox.track.compiled import Track


def tandem_map(
    track: Track, result: TandemResult, losses: Sequence[Deduction], names: Sequence[str],
    colors: Sequence[Color],
) -> TrackOverview:  # fmt: skip
    overview = TrackOverview(track, losses)
    lead = [(each.lead_x, each.lead_y) for each in result.samples]
    chase = [(each.chase_x, each.chase_y) for each in result.samples]
    for line, index in (lead, result.lead), (chase, 1 - result.lead):
        overview.add_line(line, colors[index], names[index])
    return overview


def draw_gap(ui: Ui, rect: Rect, result: TandemResult) -> None:
    time, gap, sliding, contact = np.array(
        [(each.time, each.gap, each.sliding, each.contact) for each in result.samples]
    ).T
    series = [
        Series(time, gap, palette.FAINT, "gripping"),
        Series(time, np.where(sliding, gap, np.nan), palette.ACCENT, "both sliding", 3),
    ]
    median = "" if result.gap is None else f", median {result.gap:.1f}"
    touches = f" · {counted(result.contacts, 'contact')}" if result.contacts else ""
    axes = line_plot(
        ui, rect, series, x_label="s", y_label=f"Gap (m){median}{touches}",
        y_range=(0, max(gap.max() * 1.05, 2 * CLOSENESS[1])),
    )  # fmt: skip
    full_marks = axes.area.cut_top(axes.to_screen(0, CLOSENESS[1])[1] - axes.area.y)[1]
    ui.paint.rect(full_marks, palette.fade(palette.GOOD, 0.14))
    ui.paint.circles(axes.to_screen(time[contact > 0], gap[contact > 0]), 4, palette.BAD)
