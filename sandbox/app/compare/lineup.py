"""The row of setups or runs that are being compared, and the job that measures them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from sandbox.app.application import App
from sandbox.app.jobs import Job
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.palette import Color
from sandbox.formats.files import unused_path
from sandbox.formats.folders import home
from sandbox.gui import file_dialog, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem, open_menu
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width
from sandbox.lab.comparison import MAX_CARS

Entrant = TypeVar("Entrant")

_ADD_WIDTH = 72
_CHIP_RIM = 44


class Lineup(ABC, Generic[Entrant]):
    """The first entrant is the one that the others are measured against."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.entrants: list[Entrant] = []
        self.problem: str | None = None
        self._job: Job | None = None

    @property
    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def measure(self) -> None:
        """Forget the results, and begin to get new ones."""

    @abstractmethod
    def ask(self, button: Rect) -> None:
        """Offer what can be added."""

    @abstractmethod
    def exports(self) -> list[MenuItem]: ...

    def choices(self, index: int) -> list[MenuItem]:
        """What else can be done with an entrant, besides moving and removing it."""
        return []

    def add(self, entrant: Entrant) -> None:
        if len(self.entrants) >= MAX_CARS:
            raise SandboxError(f"At most {MAX_CARS} can be compared. Remove one first.")
        self.entrants.append(entrant)
        self.measure()

    def start(self, function: Callable[..., object], *arguments: object, **listeners: Any) -> None:
        self.stop()
        on_error = partial(setattr, self, "problem")
        self._job = self.app.jobs.start(function, *arguments, on_error=on_error, **listeners)

    def stop(self) -> None:
        self.problem = None
        if self._job:
            self._job.cancel()

    def draw(self, ui: Ui, row: Rect) -> None:
        names = self.names
        widest = (row.width - _ADD_WIDTH) / max(len(names), 1) - theme.GAP
        for index, name in enumerate(names):
            width = min(text_width(name, theme.BODY) + _CHIP_RIM, widest)
            chip, row = row.cut_left(width, theme.GAP)
            dot = partial(_draw_dot, palette.SERIES_COLORS[index])
            menu = partial(self._open_chip, chip, index)
            widgets.button(ui, chip, name, menu, icon=dot, tip=name, name=f"entrant {index + 1}")
        spot = row._replace(width=_ADD_WIDTH)
        widgets.button(ui, spot, "Add…", partial(self.ask, spot), enabled=len(names) < MAX_CARS)

    def _open_chip(self, chip: Rect, index: int) -> None:
        first = MenuItem("Measure the others against it", partial(self._lead_with, index))
        remove = MenuItem("Remove", partial(self._remove, index))
        open_menu(self.app, chip, [*[first] * bool(index), remove, *self.choices(index)])

    def _lead_with(self, index: int) -> None:
        self.entrants.insert(0, self.entrants.pop(index))
        self.measure()

    def _remove(self, index: int) -> None:
        del self.entrants[index]
        self.measure()


def export_item(
    app: App, label: str, name: str, suffix: str, write: Callable[[Path], None]
) -> MenuItem:
    def export(path: Path) -> None:
        app.jobs.start(write, path, on_done=lambda _: app.toast(f"Exported {path}", "good"))

    def ask() -> None:
        file_dialog.ask_save(app, "Export", unused_path(home() / "reports", name, suffix), export)

    return MenuItem(label, ask, suffix[1:].upper())


def _draw_dot(color: Color, paint: Painter, rect: Rect, _ink: Color) -> None:
    paint.circle(*rect.center, 5, color)
