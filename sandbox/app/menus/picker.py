"""Choosing what to drive: the track and its layout, the car, the mode and the opponents."""

from functools import partial
from pathlib import Path

from sandbox.app import navigation, receiving, sharing
from sandbox.app.application import App
from sandbox.app.editor.generate_dialog import GenerateDialog
from sandbox.app.input.bindings import Action
from sandbox.app.library.browser import Browser
from sandbox.app.library.selection import DocumentChoice
from sandbox.app.menus import previews
from sandbox.app.menus.course_choice import CourseChoice
from sandbox.app.menus.match_options import MatchOptions
from sandbox.app.menus.menu_page import ToggledScreen, page
from sandbox.app.menus.results_so_far import ResultsSoFar
from sandbox.app.turntable import Turntable
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import TRACKS, Named
from sandbox.formats.shelf import ShelfItem
from sandbox.game.shelves import DocumentShelf, SetupShelf, TrackShelf
from sandbox.gui import file_dialog, popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column, Rect
from sandbox.track.layouts import choice_of
from sandbox.track.spec import venue_of
from sandbox.vehicle.setup import CarSetup

_TRACK_ROW, _CAR_ROW = 60, 44
_THUMBNAIL = 68, 46
_PAINT_STRIPE = 4
_RANDOM = "New"


class Picker(ToggledScreen):
    """Nothing changes until Drive, or until what is already selected is picked again."""

    toggled_by = "picker"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._options = app.shared(MatchOptions)
        self._tracks = self._listed(TrackShelf(), _TRACK_ROW, _THUMBNAIL[0])
        self._cars = self._listed(SetupShelf(), _CAR_ROW, _PAINT_STRIPE)
        self._active = self._tracks.browser
        """The list that the keys and the pad's buttons apply to."""
        self._results = ResultsSoFar(app, self._fingerprints)
        self._pictures, self._turntable = previews.RowPictures(), Turntable(app)
        self._course, self._car_in_use = CourseChoice.of(app.track, *choice_of(app.track)), app.car
        self._tracks.start_on(venue_of(app.track), app.track_path)
        self._cars.start_on(app.car, app.car_path)
        self._tracks.read()
        self._settle()
        self._options.reopen()
        for browser in self._browsers:
            browser.on_select = self._follow_selection

    def _listed(self, shelf: DocumentShelf[Named], row: int, picture: int) -> DocumentChoice[Named]:
        return DocumentChoice(Browser(self.app, self.ui, shelf, row, picture, self._drive), shelf)

    @property
    def _browsers(self) -> tuple[Browser, Browser]:
        return self._tracks.browser, self._cars.browser

    @property
    def is_animated(self) -> bool:
        return self._pictures.is_behind

    def on_show(self) -> None:
        for browser in self._browsers:
            browser.look_again()

    def update(self, seconds: float) -> None:
        for browser in self._browsers:
            browser.update(seconds)
        if self.app.car is not self._car_in_use:  # one was dropped on the window, or renamed
            self._car_in_use = self.app.car
            self._cars.browser.look_again()
            self._cars.start_on(self.app.car, self.app.car_path)
        self._follow_selection()
        self._results.update(seconds)

    def on_key(self, symbol: int, modifiers: int) -> bool:
        return self._active.on_key(symbol, modifiers)

    def on_pad_button(self, name: str) -> bool:
        return self._active.on_pad_button(name)

    def on_action(self, action: Action) -> bool:
        if action == "career":
            navigation.go_to(self.app, "career")
        elif action == "pause" and self.app.device == "pad":
            self._drive()
        else:
            return super().on_action(action)
        return True

    def on_back(self) -> None:
        if not self._active.on_back():
            self.close()

    # Choosing

    def _follow_selection(self) -> None:
        if not any(browser.is_skimming for browser in self._browsers):
            self._settle()

    def _settle(self) -> None:
        """Read what is selected. Another track starts on its main road, forward."""
        tracks, cars = self._tracks, self._cars
        if not (tracks.is_behind or cars.is_behind):
            return
        if tracks.is_behind:
            is_another, old = tracks.read(), self._course
            if (spec := tracks.value) is None:
                self._course = CourseChoice(None, problem=tracks.problem)
            elif is_another or old.layout not in spec.layout_names:
                self._choose_course(CourseChoice.of(spec, None, False))
            elif spec != old.venue:
                self._course = CourseChoice.of(spec, old.layout, old.reverse)
        if cars.is_behind:
            cars.read()
        car, event = self._car, self._course.venue and self._course.venue.event
        self._results.use_car(car if event else car and self.app.settings.as_driven(car))

    def _choose_course(self, course: CourseChoice) -> None:
        self._course = course
        self._options.follow_track(course.spec)

    @property
    def _car(self) -> CarSetup | None:
        venue = self._course.venue
        return venue.event.car if venue and venue.event else self._cars.value

    @property
    def _problem(self) -> str:
        items = self._tracks.item, self._cars.item
        deleted = (f"{item.name} is deleted." for item in items if item and item.deleted_at)
        return self._course.problem or self._cars.problem or next(deleted, "")

    def _fingerprints(self) -> list[str]:
        items = self._cars.shelf.items.values()
        return [item.about.fingerprint for item in items if not item.deleted_at]

    def _ask_for_random_track(self) -> None:
        """It takes the place of the last random one, and is kept only if it is driven."""
        self.app.push(
            GenerateDialog(self.app, lambda spec: self._tracks.offer(spec, None, _RANDOM))
        )

    def _ask_file(self) -> None:
        title = "Open a track, card, car or replay"
        receive = partial(receiving.receive_file, self.app)
        file_dialog.ask_open(self.app, title, Path.cwd(), receiving.SUFFIXES, receive)

    def _drive(self) -> None:
        self._settle()
        app, spec, car, path = self.app, self._course.spec, self._cars.value, self._tracks.path
        if self._problem or spec is None or car is None:
            raise SandboxError(self._problem)
        match = self._options.match(spec, car)
        if self._tracks.item and self._tracks.item.key == _RANDOM:
            path = receiving.keep(app, TRACKS, spec)
        app.choose_track(spec, path)
        app.choose_car(car, self._cars.path)
        app.mode, app.ghost = None if match.mode.is_contest else match.mode, self._options.ghost
        navigation.play(app, match)

    # Drawing

    def draw(self, ui: Ui) -> None:
        self._active = next((each for each in self._browsers if each.has_focus), self._active)
        self._pictures.begin(self._tracks.browser.is_at_rest and not self._tracks.is_behind)
        on_pad = self.app.device == "pad"
        hints = [("Start", "Drive"), *self._active.hints] if on_pad else self._active.hints
        head, body = page(ui, "Tracks and cars", self.close, [*hints, ("Ctrl+V", "Paste a code")])
        tracks, body = body.cut_left(min(340, body.width * 0.29), 12)
        foot, body = body.cut_bottom(2 * theme.ROW + theme.GAP + 2 * 12, 12)
        cars, course = body.cut_right(min(300, body.width * 0.37), 12)
        for panel in (tracks, course, cars, foot):
            ui.panel(panel)
        self._tracks.browser.draw(tracks.inset(6), self._draw_track_row)
        self._draw_course(course.inset(10))
        self._draw_cars(cars.inset(6))
        drive, options = foot.inset(12).cut_right(104, theme.GAP)
        if spec := self._course.spec:
            top, bottom = options.rows(2)
            self._options.draw(ui, top, bottom, spec)
        widgets.button(
            ui, drive, "Drive", self._drive, primary=True, enabled=not self._problem,
            style=theme.TITLE,
        )  # fmt: skip
        self._draw_tools(head)

    def _draw_track_row(self, picture: Rect, line: Rect, item: ShelfItem) -> tuple[str, Rect]:
        paint, spec = self.ui.paint, self._course.spec
        self._pictures.draw(paint, picture.place(*_THUMBNAIL), item)
        mode = self._options.mode_on(spec) if spec else None
        best, line = self._results.draw_in_row(paint, line, item.about.fingerprint, mode)
        facts = item.about.facts
        return f"{facts.partition(' · ')[0]} · {best}" if best else facts, line

    def _draw_car_row(self, picture: Rect, line: Rect, item: ShelfItem) -> tuple[str, Rect]:
        self.ui.paint.rect(picture.inset(0, 7), item.about.color, 2)
        return item.about.facts, line

    def _draw_course(self, rect: Rect) -> None:
        paint, course = self.ui.paint, self._course
        results, rest = rect.cut_bottom(48, 6)
        words, rest = rest.cut_bottom(2 * theme.CAPTION.line_height, 6)
        options, picture = rest.cut_bottom(theme.ROW, theme.GAP)
        if self._tracks.is_behind and (passing := self._tracks.browser.selected):
            previews.draw_passing_course(paint, picture, passing)
            return
        if problem := course.problem or self._cars.problem:
            title, rest = picture.inset(6).cut_top(theme.ROW, 4)
            paint.label("This cannot be driven", title, theme.HEADING, palette.BAD)
            paint.paragraph(problem, rest)
        elif course.spec:
            course.map.draw(paint, picture)
            paint.paragraph(course.spec.description, words, theme.CAPTION, palette.MUTED)
        course.draw_options(self.ui, options, self._choose_course)
        if course.spec and not self._cars.problem:
            self._results.draw(self.ui, results, course, self._options.mode_on(course.spec))

    def _draw_cars(self, rect: Rect) -> None:
        ui, car, column = self.ui, self._car, Column(rect, gap=6)
        is_fixed = car is not self._cars.value
        stand = column.take(round(max(104, 0.55 * (rect.height - 310))), 0)
        figures = column.take(24).inset(6, 0)
        words = column.take(2 * theme.CAPTION.line_height).inset(6, 0)
        if car:
            ui.paint.paragraph(car.description, words, theme.CAPTION, palette.MUTED)
            self._turntable.draw(ui, stand.inset(4, 0), car)
            previews.draw_car_figures(ui.paint, figures, car, self._cars.shelf.summary_of(car))
        if car and is_fixed:
            ui.paint.label(car.name, column.take(30).inset(6, 0), theme.HEADING)
            ui.paint.paragraph(
                "Everyone drives this car in the event.",
                column.rest.inset(6, 0),
                color=palette.MUTED,
            )
        else:
            self._cars.browser.draw(column.rest, self._draw_car_row)

    def _draw_tools(self, row: Rect) -> None:
        app, ui, course = self.app, self.ui, self._course
        tools: dict[str, Callback] = {
            "Career": partial(navigation.go_to, app, "career"),
            "Random track": self._ask_for_random_track,
            "Open a file…": self._ask_file,
        }
        *spots, share, edit = row.cut_right(5 * 116)[0].columns(5)
        for spot, (label, on_press) in zip(spots, tools.items(), strict=True):
            widgets.button(ui, spot, label, on_press)
        is_listed = bool(self._tracks.item and not self._tracks.item.deleted_at)
        open_menu = partial(self._open_share_menu, share)
        widgets.button(ui, share, "Share track", open_menu, enabled=course.spec is not None)
        widgets.button(ui, edit, "Edit track", self._edit, enabled=is_listed and bool(course.venue))

    def _edit(self) -> None:
        self._settle()
        if spec := self._course.spec or self._course.venue:
            navigation.edit_track(self.app, spec, self._tracks.path)

    def _open_share_menu(self, button: Rect) -> None:
        self._settle()
        if (spec := self._course.spec) is None:
            return
        ways = [
            MenuItem("Export a track card…", partial(sharing.export_card, self.app, spec)),
            MenuItem("Copy a share code", partial(sharing.copy_code, self.app, spec)),
            MenuItem("Make an event…", partial(sharing.make_event, self.app, spec)),
        ]
        if spec.event or spec.challenge:
            take = partial(receiving.take_setup_of, self.app, spec)
            ways.append(MenuItem("Take its setup into the garage", take))
        popup.open_menu(self.app, button, ways)
