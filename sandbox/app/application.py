"""What all screens share: the stack they are on, the settings, and the chosen car and track."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

import pyglet

from sandbox.app import settings
from sandbox.app.input.devices import Input
from sandbox.app.input.pad import PadSource
from sandbox.app.jobs import Jobs
from sandbox.app.sound.speaker import Speaker
from sandbox.core.errors import SandboxError
from sandbox.formats.documents import KeptFile, take_notices
from sandbox.formats.folders import DEFAULT_CAR, DEFAULT_TRACK, catalog
from sandbox.formats.library import CARS, TRACKS, Library, Named
from sandbox.game.challenge import is_current
from sandbox.game.records import rebuild_bests, records_file
from sandbox.gui.context import Window
from sandbox.gui.control import Callback
from sandbox.gui.screen import BaseScreen
from sandbox.gui.toasts import Kind, Toasts
from sandbox.modes.mode import Mode
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.model import Replay
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

GhostKind = Literal["best", "robot", "author", "none"]


@runtime_checkable
class UnsavedWork(Protocol):
    """A screen, or something shared, that may hold work. See `BaseScreen` for the two hooks."""

    def confirm_leave(self, then: Callback) -> None: ...
    def rescue(self) -> Path | None: ...


Shared = TypeVar("Shared")


class App:
    def __init__(
        self, window: Window, pads: PadSource | None, show_home: Callable[["App"], object]
    ) -> None:
        self.window, self._show_home = window, show_home
        self.leave: Callback = pyglet.app.exit
        """Ends the event loop, with no questions asked. See `quit`."""
        self.screens: list[BaseScreen] = []
        self._shared: dict[object, Any] = {}
        self.toasts = Toasts()
        self.jobs = Jobs(partial(self.toast, kind="bad"))

        self._settings_file = KeptFile(settings.FILE_NAME, settings.Settings)
        self.settings = self._settings_file.load()
        rebuild_bests(records_file())
        self.input = Input(self.settings, pads)
        self.sound = Speaker()
        self.try_settings()

        self.car_path: Path | None
        self.track_path: Path | None
        self.car, self.car_path = _remembered(CARS, self.settings.car, DEFAULT_CAR)
        self.track, self.track_path = _remembered(TRACKS, self.settings.track, DEFAULT_TRACK)
        self.track = _remembered_course(self.track, self.settings)
        self.mode: Mode | None
        """None for the track's own."""
        self.ghost: GhostKind | Replay
        self.mode, self.ghost = challenge_choices(self.track) or (None, "best")

    def shared(self, kind: Callable[["App"], Shared]) -> Shared:
        """The one object of a class, made at first use and kept for the life of the game."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        found: Shared = self._shared[kind]
        return found

    def shared_so_far(self, kind: Callable[["App"], Shared]) -> Shared | None:
        return self._shared.get(kind)

    @property
    def device(self) -> Literal["keys", "mouse", "pad"]:
        return self.input.last_used

    @property
    def speed_unit(self) -> settings.SpeedUnit:
        return self.settings.speed_unit

    def toast(self, text: str, kind: Kind = "info") -> None:
        self.toasts.add(text, kind)

    def update(self, seconds: float) -> None:
        for notice in take_notices():
            self.toast(notice, "bad")
        self.toasts.update(seconds)

    # The stack

    @property
    def top(self) -> BaseScreen:
        return self.screens[-1]

    def push(self, screen: BaseScreen) -> None:
        self._restack([*self.screens, screen])

    def show(self, screen: BaseScreen) -> None:
        """Make it the only screen."""
        self._restack([screen])

    def remove(self, screen: BaseScreen) -> None:
        """Closing the only screen leads back to driving."""
        if self.screens == [screen]:
            self._show_home(self)
        else:
            self._restack([other for other in self.screens if other is not screen])

    def _restack(self, screens: list[BaseScreen]) -> None:
        before, self.screens = self.screens, screens
        top_changed = before[-1:] != screens[-1:]
        self.window.outdate_layout()
        if before and top_changed:
            before[-1].on_hide()
        for screen in reversed(before):
            if screen not in screens:
                screen.on_close()
        if screens and top_changed and self.screens is screens:
            screens[-1].on_show()

    # Settings and choices

    def change_settings(self, **changes: object) -> None:
        """They hold for now even if they cannot be saved."""
        self.try_settings(**changes)
        try:
            self._settings_file.update(lambda saved: saved.changed(changes))
        except SandboxError as error:
            self.toast(f"The settings were not saved. {error}", "bad")

    def try_settings(self, **changes: object) -> None:
        """Without saving, as while a slider is dragged."""
        self.settings = self.settings.changed(changes)
        self.input.configure(self.settings)
        self.sound.volume = 0.0 if self.settings.muted else self.settings.volume
        self.window.fill_screen(self.settings.fullscreen)

    def choose_car(self, setup: CarSetup, path: Path | None, remember: bool = True) -> None:
        self.car, self.car_path = setup, path
        if remember:
            self._remember(CARS, path)

    def choose_track(self, spec: TrackSpec, path: Path | None, remember: bool = True) -> None:
        """Another track starts in its own mode, against its author's ghost if it has one."""
        if (path, spec.name) != (self.track_path, self.track.name):
            self.mode, self.ghost = challenge_choices(spec) or (None, "best")
        elif spec != self.track and not isinstance(self.ghost, str):
            self.ghost = "best"
        self.track, self.track_path = spec, path
        if remember:
            origin = spec.origin
            layout = origin.layout if origin and origin.layout != spec.layout_name else None
            self._remember(TRACKS, path, layout=layout, reverse=bool(origin and origin.reverse))

    def forget_file(self, library: Library[Named], path: Path) -> None:
        """It has been deleted. What was in use stays so until the game ends."""
        if self.car_path == path:
            self.car_path = None
        if self.track_path == path:
            self.track_path = None
        if getattr(self.settings, library.kind).removeprefix("saved/") == path.stem:
            usual = settings.Settings()
            keys = ("track", "layout", "reverse") if library.kind == "track" else ("car",)
            self.change_settings(**{key: getattr(usual, key) for key in keys})

    def _remember(self, library: Library[Named], path: Path | None, **more: object) -> None:
        name = next((file.name for file in catalog(library.kind) if file.path == path), None)
        if name and name.isprintable():
            changes = {library.kind: name, **more}
            if any(getattr(self.settings, key) != value for key, value in changes.items()):
                self.change_settings(**changes)

    # The end

    @property
    def work_holders(self) -> list[UnsavedWork]:
        everything = dict.fromkeys([*self._shared.values(), *self.screens])
        return [each for each in everything if isinstance(each, UnsavedWork)]

    def leave_screens(self, then: Callback) -> None:
        """Before replacing the stack from outside: its screens may ask about unsaved work."""
        _ask_each([screen for screen in self.screens if screen not in self._shared.values()], then)

    def quit(self) -> None:
        _ask_each(self.work_holders, self.leave)

    def close(self) -> None:
        self.jobs.close()
        self.input.close()
        self.sound.close()
        self._restack([])


class Screen(BaseScreen):
    """A screen of the game. `navigation` opens each one by name."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app


def challenge_choices(spec: TrackSpec) -> tuple[Mode | None, GhostKind] | None:
    """The mode and the ghost that take up the author's challenge, if there is one to take up."""
    if spec.challenge is None or not is_current(spec):
        return None
    return None if spec.challenge.time is None else TIME_ATTACK, "author"


def is_drivable(spec: TrackSpec) -> bool:
    """A draft may be well-formed, yet have too few points to drive on."""
    try:
        Track(spec)
    except SandboxError:
        return False
    return True


def _ask_each(holders: Iterable[UnsavedWork], then: Callback) -> None:
    for holder in holders:
        then = partial(holder.confirm_leave, then)
    then()


def _remembered_course(track: TrackSpec, saved: settings.Settings) -> TrackSpec:
    """The main road, if the layout has since gone or been broken."""
    if saved.layout or saved.reverse:
        from sandbox.track.layouts import course_of  # slow to import

        with suppress(SandboxError):
            if is_drivable(course := course_of(track, saved.layout, saved.reverse)):
                return course
    return track


def _remembered(library: Library[Named], name: str, default: str) -> tuple[Named, Path]:
    """The one used last, unless it has since gone or been broken."""
    entry = library.named(name)
    value = entry.value if entry else None
    if entry and value and (isinstance(value, CarSetup) or is_drivable(value)):
        return value, entry.path
    path = library.find(default)
    return library.read(path), path
