"""Choosing what to drive: the track, the car, the mode and the opponents."""

from functools import partial
from pathlib import Path

from sandbox.app import navigation, receiving, sharing
from sandbox.app.application import App
from sandbox.app.editor.generate_dialog import GenerateDialog
from sandbox.app.input.bindings import Action
from sandbox.app.menus import previews
from sandbox.app.menus.match_options import MatchOptions
from sandbox.app.menus.menu_page import ToggledScreen, caption, page
from sandbox.app.menus.previews import PickerItem, picker_items
from sandbox.app.play.medal_tracker import MedalTracker
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS, TRACKS
from sandbox.game import medal_records, records
from sandbox.gui import file_dialog, popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.modes.catalog import modes_for
from sandbox.modes.mode import Mode
from sandbox.render.thumbnails import Thumbnails
from sandbox.replay.replay_files import load_replay
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_TARGETS_DELAY = 1.0
"""Seconds on one choice before the robot is asked for its medal targets."""


class Picker(ToggledScreen):
    """Nothing changes until Drive, or until what is already selected is picked again."""

    toggled_by = "picker"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tracks, self._track = picker_items(TRACKS, app.track, app.track_path)
        self._cars, self._car = picker_items(CARS, app.car, app.car_path)
        self._car_in_use = app.car
        self._options = app.shared(MatchOptions)
        self._options.reopen()
        self._overview: TrackOverview | None = None
        self._thumbnails = Thumbnails()
        self._medals = medal_records.medals_file().load()
        self._bests: dict[object, dict[str, float]] = {}
        self._trackers: dict[object, MedalTracker] = {}
        self._earlier: dict[object, list[records.EarlierBest]] = {}
        self._generated: PickerItem[TrackSpec] | None = None
        self._shown_for = 0.0

    def update(self, seconds: float) -> None:
        if self.app.car is not self._car_in_use:  # one was dropped on the window
            self._cars, self._car = picker_items(CARS, self.app.car, self.app.car_path)
            self._car_in_use = self.app.car
        self._shown_for += seconds
        if self._shown_for > _TARGETS_DELAY and (tracker := self._tracker()):
            tracker.request()

    def on_action(self, action: Action) -> bool:
        if action == "career":
            navigation.go_to(self.app, "career")
        elif action == "pause" and self.app.device == "pad":
            self._drive()
        else:
            return super().on_action(action)
        return True

    # Drawing

    def draw(self, ui: Ui) -> None:
        self._thumbnails.begin()
        on_pad = self.app.device == "pad"
        hint = ("Start", "Drive") if on_pad else ("Ctrl+V", "Paste a share code")
        head, body = page(ui, "Tracks and cars", self.close, [hint])
        tracks, body = body.cut_left(min(320, body.width * 0.28), 12)
        foot, body = body.cut_bottom(2 * theme.ROW + theme.GAP + 2 * 12, 12)
        cars, details = body.cut_right(min(280, body.width * 0.34), 12)
        for panel in (tracks, details, cars, foot):
            ui.panel(panel)
        scroll_list(
            ui, self._list_under(tracks, "Track"), self._tracks, previews.TRACK_ROW,
            self._draw_track_row, self._pick_track, name="tracks", selected=self._track,
            on_focus=self._select_track,
        )  # fmt: skip
        self._draw_cars(cars)
        self._draw_details(details.inset(12))
        drive, options = foot.inset(12).cut_right(104, theme.GAP)
        if spec := self._track.value:
            top, bottom = options.rows(2)
            self._options.draw(ui, top, bottom, spec)
        widgets.button(ui, drive, "Drive", self._drive, primary=True, enabled=not self._problem)
        self._draw_tools(head)

    def _list_under(self, panel: Rect, title: str) -> Rect:
        head, rest = panel.inset(6).cut_top(30)
        caption(self.ui, head.inset(10, 0), title)
        return rest

    def _draw_track_row(self, row: Rect, item: PickerItem[TrackSpec]) -> None:
        best, medals = "", []
        if item.value and item.track:
            medals = [self._medals.medal(item.shape, kind) for kind in modes_for(item.value)]
            mode = self._solo_mode_on(item.value) or modes_for(item.value)[0]
            result = self._bests_on(item).get(mode.best_key)
            best = "" if result is None else mode.text(result)
        previews.draw_track_row(self.ui.paint, row, item, best, medals, self._thumbnails)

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
        paint, item = self.ui.paint, self._track
        if problem := self._problem:
            title, rest = rect.inset(4).cut_top(theme.ROW, 4)
            paint.label("This cannot be driven", title, theme.HEADING, palette.BAD)
            paint.paragraph(problem, rest)
        elif track := item.track:
            results, about = rect.cut_bottom(48, 10)
            if self._overview is None or self._overview.track is not track:
                self._overview = TrackOverview(track)
            previews.draw_track(paint, about, self._overview, item.goal)
            self._draw_results(results, track.spec)

    def _draw_results(self, rect: Rect, spec: TrackSpec) -> None:
        """The medal and the best in the chosen mode, and what each medal takes."""
        ui, kind, mode = self.ui, self._options.mode_on(spec), self._solo_mode_on(spec)
        own, goals = rect.cut_top(26, 4)
        if self._track not in self._earlier:
            self._earlier[self._track] = records.earlier_bests(spec)
        if self._earlier[self._track]:
            spot, own = own.cut_right(126, theme.GAP)
            popup.menu_button(ui, spot, "Earlier bests", self._earlier_bests)
        best = self._bests_on(self._track).get(mode.best_key) if mode else None
        text = f"Your best: {mode.text(best)}" if mode and best is not None else ""
        previews.draw_own_result(ui.paint, own, self._medals.medal(self._track.shape, kind), text)
        if tracker := self._tracker():
            tracker.draw(ui.paint, goals)
        else:
            ui.paint.label(kind.goal, goals, theme.CAPTION, palette.MUTED)

    def _draw_tools(self, row: Rect) -> None:
        app, ui, spec = self.app, self.ui, self._track.value
        career, random, open_file, share, edit = row.cut_right(5 * 116)[0].columns(5)
        widgets.button(ui, career, "Career", partial(navigation.go_to, app, "career"))
        widgets.button(ui, random, "Random track", self._ask_for_random_track)
        widgets.button(ui, open_file, "Open a file…", self._ask_file)
        if spec:
            ways = [
                MenuItem("Export a track card…", partial(sharing.export_card, app, spec)),
                MenuItem("Copy a share code", partial(sharing.copy_code, app, spec)),
                MenuItem("Make an event…", partial(sharing.make_event, app, spec)),
            ]
            if spec.event or spec.challenge:
                take = partial(receiving.take_setup_of, app, spec)
                ways.append(MenuItem("Take its setup into the garage", take))
            open_menu = partial(popup.open_menu, app, share, ways)
            widgets.button(ui, share, "Share track", open_menu, enabled=bool(self._track.track))
            to_editor = partial(navigation.edit_track, app, spec, self._track.path)
            widgets.button(ui, edit, "Edit track", to_editor)

    # Results so far

    def _solo_mode_on(self, spec: TrackSpec) -> Mode | None:
        """None in a battle or a race."""
        mode = self._options.mode_on(spec)
        return None if mode.is_contest else mode

    @property
    def _driven_car(self) -> CarSetup | None:
        return self._car.value and self.app.settings.as_driven(self._car.value)

    def _bests_on(self, track: PickerItem[TrackSpec]) -> dict[str, float]:
        if (key := (track, self._car)) not in self._bests:
            spec, car = track.value, self._driven_car
            self._bests[key] = records.bests(spec, car) if spec and car else {}
        return self._bests[key]

    def _tracker(self) -> MedalTracker | None:
        """Its targets also give the medal for a best that was set before they were known."""
        spec = self._track.value
        mode = self._solo_mode_on(spec) if spec else None
        if self._problem or spec is None or mode is None:
            return None
        if (key := (self._track, self._car, mode)) not in self._trackers:
            car, best = self._driven_car, self._bests_on(self._track).get(mode.best_key)
            assert car

            def claim() -> None:
                targets = self._trackers[key].targets
                if targets and (medal := targets.earned(best)):
                    medal_records.award(spec, mode, medal)
                    self._medals = medal_records.medals_file().load()

            self._trackers[key] = MedalTracker(self.app, spec, car, mode, claim)
            self._shown_for = 0.0
            claim()
        return self._trackers[key]

    def _earlier_bests(self) -> list[MenuItem]:
        """Those set before the track, the car or the physics changed. Picking one plays it."""

        def watch(path: Path | None) -> None:
            if path is None:
                raise SandboxError("That best's replay is missing or damaged.")
            navigation.push(self.app, "viewer", load_replay(path))

        def item_for(best: records.EarlierBest) -> MenuItem:
            version = " (earlier version)" if best.is_from_other_physics else ""
            combo = f", combo {best.combo:,.0f}" if best.combo else ""
            label = f"{best.mode.title} in {best.car}{version}"
            return MenuItem(label, partial(watch, best.path), best.mode.text(best.result) + combo)

        return [item_for(best) for best in self._earlier[self._track]]

    # Choosing

    @property
    def _problem(self) -> str | None:
        return self._track.problem or self._car.problem

    def _select_track(self, item: PickerItem[TrackSpec]) -> None:
        self._track, self._shown_for = item, 0.0
        self._options.follow_track(item.value)

    def _select_car(self, item: PickerItem[CarSetup]) -> None:
        self._car, self._shown_for = item, 0.0

    def _pick_track(self, item: PickerItem[TrackSpec]) -> None:
        if item is self._track:
            self._drive()
        else:
            self._select_track(item)

    def _pick_car(self, item: PickerItem[CarSetup]) -> None:
        if item is self._car:
            self._drive()
        else:
            self._select_car(item)

    def _ask_for_random_track(self) -> None:
        self.app.push(GenerateDialog(self.app, self._list_generated))

    def _list_generated(self, spec: TrackSpec) -> None:
        """It takes the place of the last random one, and is kept only if it is driven."""
        item = PickerItem(spec, None, "New")
        self._tracks = [item, *(each for each in self._tracks if each is not self._generated)]
        self._generated = item
        self.ui.scrolls.pop("tracks", None)
        self._select_track(item)

    def _ask_file(self) -> None:
        title = "Open a track, card, car or replay"
        receive = partial(receiving.receive_file, self.app)
        file_dialog.ask_open(self.app, title, Path.cwd(), receiving.SUFFIXES, receive)

    def _drive(self) -> None:
        app, spec, car, path = self.app, self._track.value, self._car.value, self._track.path
        if self._problem or spec is None or car is None:
            raise SandboxError(self._problem)
        match = self._options.match(spec, car)
        if self._track is self._generated:
            path = receiving.keep(app, TRACKS, spec)
        app.choose_track(spec, path)
        app.choose_car(car, self._car.path)
        app.mode, app.ghost = self._solo_mode_on(spec), self._options.ghost
        navigation.play(app, match)
