"""The garage's row of main metrics, which is measured again after every change."""

from functools import partial

from sandbox.app.application import App
from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Rect
from sandbox.lab.garage.main_metrics import MAIN_METRICS, main_cells
from sandbox.lab.garage.slots import EditedSetup
from sandbox.lab.metric import Cell
from sandbox.vehicle.fingerprint import setup_fingerprint

HEIGHT = 2 * theme.CAPTION.line_height + theme.HEADING.line_height
VERDICT_COLORS = {1: palette.GOOD, 0: palette.TEXT, -1: palette.BAD}
_WAITING = [Cell("–", True, "", 0)] * len(MAIN_METRICS)


class MetricStrip:
    def __init__(self, app: App) -> None:
        self._app = app
        self._cells = _WAITING
        self._asked: tuple[str, str] | None = None
        self._answered: tuple[str, str] | None = None
        self.has_news = False
        """Until the latest result has been drawn."""

    def update(self, draft: EditedSetup) -> None:
        """A drag is measured once it is let go."""
        key = setup_fingerprint(draft.committed), setup_fingerprint(draft.saved)
        if key != self._asked:
            self._asked = key
            self._app.jobs.start(
                main_cells, draft.committed, draft.saved,
                on_done=partial(self._take, key), replaces="main metrics",
            )  # fmt: skip

    def _take(self, key: tuple[str, str], cells: list[Cell]) -> None:
        self._answered, self._cells, self.has_news = key, cells, True

    def draw(self, ui: Ui, rect: Rect, draft: EditedSetup) -> None:
        paint = ui.paint
        self.has_news &= not paint.visible
        is_stale = self._answered != self._asked or draft.car is not draft.committed
        spots = rect.columns(len(MAIN_METRICS), 4)
        for spot, label, cell in zip(spots, MAIN_METRICS.values(), self._cells, strict=True):
            title, rest = spot.cut_top(theme.CAPTION.line_height)
            number, change = rest.cut_top(theme.HEADING.line_height)
            ink = palette.FAINT if is_stale or not cell.measured else palette.TEXT
            paint.label(label, title, theme.CAPTION, palette.MUTED)
            paint.label(cell.text if cell.measured else "none", number, theme.HEADING, ink)
            if cell.change != "tie" and not is_stale:
                paint.label(cell.change, change, theme.CAPTION, VERDICT_COLORS[cell.verdict])
            if cell.remark:
                ui.add(Control(label, spot, tip=f"{cell.remark[0].upper()}{cell.remark[1:]}."))
