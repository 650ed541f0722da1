"""Choosing what to drive: the track, the car, the mode and the ghost."""

from functools import partial
from pathlib import Path
from typing import Literal

from sandbox.app import navigation, receiving, sharing
from sandbox.app.application import App, GhostKind, Screen, challenge_choices
from sandbox.app.hud.readout import result_text
from sandbox.app.input.bindings import Action
from sandbox.app.menus import previews
from sandbox.app.menus.page import caption, page
from sandbox.app.menus.previews import PickerItem, offers
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS, TRACKS
from sandbox.game import records, replay_files
from sandbox.game.challenge import is_current
from sandbox.gui import file_dialog, popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.race.modes import MODE_NAMES, Mode, modes_for
from sandbox.render.track_picture import TrackPicture
from sandbox.replay.ghost import ghost_for
from sandbox.replay.model import Replay
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_GhostOption = GhostKind | Literal["file"]
_GHOSTS: dict[_GhostOption, str] = {
    "best": "Race my best",
    "author": "Race the author",
    "robot": "Race the robot",
    "file": "Race a replay file…",
    "none": "No ghost",
}


class Picker(Screen):
    """Nothing changes until Drive, or until what is already selected is picked again."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tracks, self._track = offers(TRACKS, app.track, app.track_path)
        self._cars, self._car = offers(CARS, app.car, app.car_path)
        self._car_in_use = app.car
        self._mode = app.mode
        self._ghost: GhostKind | Replay = app.ghost
        self._picture = TrackPicture()
        self._bests: dict[object, records.Bests] = {}

    def update(self, seconds: float) -> None:
        if self.app.car is not self._car_in_use:  # one was dropped on the window
            self._cars, self._car = offers(CARS, self.app.car, self.app.car_path)
            self._car_in_use = self.app.car

    def on_action(self, action: Action) -> bool:
        if action == "picker":
            self.close()
        elif action == "pause" and self.app.input.last_used == "pad":
            self._drive()
        return action == "picker"

    def draw(self, ui: Ui) -> None:
        on_pad = self.app.input.last_used == "pad"
        hint = ("Start", "Drive") if on_pad else ("Ctrl+V", "Paste a share code")
        head, body = page(ui, "Tracks and cars", self.close, [hint])
        tracks, body = body.cut_left(min(320, body.width * 0.28), theme.PAD)
        foot, body = body.cut_bottom(theme.ROW + 2 * 12, theme.PAD)
        cars, details = body.cut_right(min(280, body.width * 0.34), theme.PAD)
        for panel in (tracks, details, cars, foot):
            ui.panel(panel)
        scroll_list(
            ui, self._list_under(tracks, "Track"), self._tracks, previews.TRACK_ROW,
            self._draw_track_row, self._pick_track, name="tracks", selected=self._track,
            on_focus=self._select_track,
        )  # fmt: skip
        self._draw_cars(cars)
        self._draw_details(details.inset(12))
        self._draw_start(foot.inset(12))
        self._draw_tools(head)

    def _list_under(self, panel: Rect, title: str) -> Rect:
        head, rest = panel.inset(6).cut_top(30)
        caption(self.ui, head.inset(10, 0), title)
        return rest

    def _draw_track_row(self, row: Rect, offer: PickerItem[TrackSpec]) -> None:
        best = ""
        if offer.value:
            mode = self._mode_on(offer.value)
            result = self._bests_on(offer).of(mode)
            best = "" if result is None else result_text(result, mode)
        previews.draw_track_row(self.ui.paint, row, offer, best)

    def _draw_cars(self, panel: Rect) -> None:
        paint, car = self.ui.paint, self._car
        about, rest = self._list_under(panel, "Car").cut_bottom(76, theme.GAP)
        scroll_list(
            self.ui, rest, self._cars, previews.CAR_ROW, partial(previews.draw_car_row, paint),
            self._pick_car, name="cars", selected=car, on_focus=self._select_car,
        )  # fmt: skip
        paint.rect(about.inset(10, 0)._replace(height=1), palette.RAISED)
        if car.value:
            paint.paragraph(car.value.description, about.inset(10), theme.CAPTION, palette.MUTED)

    def _draw_details(self, rect: Rect) -> None:
        paint = self.ui.paint
        if problem := self._problem:
            title, rest = rect.inset(4).cut_top(theme.ROW, 4)
            paint.label("This cannot be driven", title, theme.HEADING, palette.BAD)
            paint.paragraph(problem, rest)
        elif track := self._track.track:
            bests = self._bests_on(self._track)
            previews.draw_track(paint, rect, track, self._picture, bests, self._track.goal)

    def _draw_start(self, row: Rect) -> None:
        ui, spec = self.ui, self._track.value
        drive, row = row.cut_right(140, theme.GAP)
        ghost, modes = row.cut_right(180, theme.GAP)
        if spec:
            names = {mode: MODE_NAMES[mode] for mode in modes_for(spec)}
            modes = modes._replace(width=min(modes.width, 130 * len(names)))
            widgets.choice(ui, modes, names, self._mode_on(spec), self._set_mode, name="mode")
            ghosts = {k: v for k, v in _GHOSTS.items() if k != "author" or is_current(spec)}
            chosen: _GhostOption = self._ghost if isinstance(self._ghost, str) else "file"
            if isinstance(self._ghost, Replay):
                ghosts["file"] = f"Race {self._ghost.car.name}’s replay"
            popup.dropdown(
                ui, ghost, ghosts, chosen if chosen in ghosts else "best", self._set_ghost
            )
        widgets.button(ui, drive, "Drive", self._drive, primary=True, enabled=not self._problem)

    def _draw_tools(self, row: Rect) -> None:
        app, spec = self.app, self._track.value
        _, row = row.cut_right(theme.GAP)
        edit, share, opener = row.cut_right(3 * 108)[0].columns(3)
        widgets.button(self.ui, opener, "Open a file…", self._ask_file)
        if spec:
            ways = [
                popup.MenuItem("Export a track card…", partial(sharing.export_card, app, spec)),
                popup.MenuItem("Copy a share code", partial(sharing.copy_code, app, spec)),
            ]
            unfold = partial(popup.open_menu, app, share, ways)
            widgets.button(self.ui, share, "Share track", unfold, enabled=bool(self._track.track))
            to_editor = partial(navigation.edit_track, app, spec, self._track.path)
            widgets.button(self.ui, edit, "Edit track", to_editor)

    @property
    def _problem(self) -> str | None:
        return self._track.problem or self._car.problem

    def _mode_on(self, spec: TrackSpec) -> Mode:
        modes = modes_for(spec)
        return self._mode if self._mode in modes else modes[0]

    def _bests_on(self, track: PickerItem[TrackSpec]) -> records.Bests:
        key, spec, car = (track, self._car), track.value, self._car.value
        if key not in self._bests:
            self._bests[key] = records.bests(spec, car) if spec and car else records.Bests()
        return self._bests[key]

    def _select_track(self, offer: PickerItem[TrackSpec]) -> None:
        self._track = offer
        if offer.value and (choices := challenge_choices(offer.value)):
            self._mode, self._ghost = choices
        elif self._ghost not in ("robot", "none"):
            self._ghost = "best"

    def _select_car(self, offer: PickerItem[CarSetup]) -> None:
        self._car = offer

    def _pick_track(self, offer: PickerItem[TrackSpec]) -> None:
        self._drive() if offer is self._track else self._select_track(offer)

    def _pick_car(self, offer: PickerItem[CarSetup]) -> None:
        self._drive() if offer is self._car else self._select_car(offer)

    def _set_mode(self, mode: Mode) -> None:
        self._mode = mode

    def _set_ghost(self, kind: _GhostOption) -> None:
        if kind != "file":
            self._ghost = kind
        else:
            folder, suffixes = replay_files.replay_folder(), [replay_files.SUFFIX]
            file_dialog.ask_open(self.app, "Race a replay", folder, suffixes, self._load_ghost)

    def _load_ghost(self, path: Path) -> None:
        replay = replay_files.load_replay(path)
        if self._track.value:
            ghost_for(replay, self._track.value)  # refuses one from another road
        self._ghost, self._mode = replay, replay.mode

    def _ask_file(self) -> None:
        title, receive = (
            "Open a track, card, car or replay",
            partial(receiving.receive_file, self.app),
        )
        file_dialog.ask_open(self.app, title, Path.cwd(), receiving.SUFFIXES, receive)

    def _drive(self) -> None:
        app, spec, car = self.app, self._track.value, self._car.value
        if self._problem or spec is None or car is None:
            raise SandboxError(self._problem)
        app.choose_track(spec, self._track.path)
        app.choose_car(car, self._car.path)
        app.mode, app.ghost = self._mode, self._ghost
        navigation.drive(app)
