"""Making an event of a track: its car, its rules, and the card or code to send."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sandbox.app import navigation, receiving, sharing
from sandbox.app.application import App
from sandbox.core import palette
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.validation import validate
from sandbox.game.challenge import attach
from sandbox.game.event_folder import EventFolder
from sandbox.game.event_rules import broken_rule
from sandbox.game.records import best_replay
from sandbox.game.sending import with_event
from sandbox.gui import popup, text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Column, Rect
from sandbox.modes.catalog import MODES, solo_modes_for
from sandbox.replay.model import Replay
from sandbox.track.event import ASSIST_LEVELS, ClubEvent
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.spec import TrackSpec, venue_of
from sandbox.vehicle.setup import CarSetup

_WIDTH, _LABELS, _ROWS = 500, 120, 8


class EventDialog(Dialog):
    """It opens on the track's own event, or else on what the player is driving."""

    def __init__(self, app: App, spec: TrackSpec) -> None:
        super().__init__(app)
        self._app, self._track = app, venue_of(spec)
        layout, reverse = choice_of(spec)
        fields: dict[str, Any] = {
            "name": "Club night",
            "mode": app.mode.key if app.mode and not app.mode.is_contest else "time",
            "layout": layout,
            "reverse": reverse,
            "assist": app.settings.assist,
            "car": app.car,
        }
        self._fields: dict[str, Any] = dict(spec.event) if spec.event else fields
        self._fields["layout"] = self._fields["layout"] or self._track.layout_name
        self._fields["author"] = app.settings.player_name or ""
        self._fields["heat"] = app.settings.tire_heat or spec.event is not None
        self._fields["ghost"] = True
        self._cars = _choices_of_car(self._fields["car"])
        self._modes: dict[str, str] = {}
        self._own_best: Replay | None = None
        self._set("reverse", self._fields["reverse"])

    def draw(self, ui: Ui) -> None:
        buttons: dict[str, Callback] = {
            "Save a card": partial(self._make, sharing.send_card),
            "Copy a code": partial(self._make, sharing.copy_code),
            "Cancel": self.close,
        }
        height = _ROWS * (theme.ROW + theme.GAP) - theme.GAP
        rows = Column(self.frame(f"An event on {self._track.name}", _WIDTH, height, buttons))
        fields = self._fields

        def row(label: str) -> Rect:
            words, rest = rows.take(theme.ROW).cut_left(_LABELS)
            ui.paint.label(label, words, color=palette.MUTED)
            return rest

        def setter(key: str) -> Callable[[Any], None]:
            return partial(self._set, key)

        for key, label, limit in (("name", "Event", 60), ("author", "Your name", 40)):
            text_fields.text_field(ui, row(label), fields[key], setter(key), name=key, limit=limit)
        popup.dropdown(ui, row("Car"), self._cars, fields["car"], setter("car"), name="car")
        if fields["car"].tires.heat:
            words = "The tires warm up and wear"
            widgets.toggle(ui, row("Tire heat"), words, fields["heat"], setter("heat"))
        else:
            ui.paint.label("This car has none", row("Tire heat"), color=palette.FAINT)
        direction, layout = row("Layout").cut_right(104, theme.PAD)
        layouts = {name: name for name in self._track.layout_names}
        popup.dropdown(ui, layout, layouts, fields["layout"], setter("layout"), name="layout")
        widgets.toggle(ui, direction, "Reverse", fields["reverse"], setter("reverse"))
        widgets.choice(ui, row("Mode"), self._modes, fields["mode"], setter("mode"), name="mode")
        levels = {level: level.capitalize() for level in ASSIST_LEVELS}
        widgets.choice(ui, row("Most assist"), levels, fields["assist"], setter("assist"))
        if (best := self._own_best) and best.best_lap:
            words = f"My best, {best.mode.text(best.mode.result_of(best.best_lap))}"
            widgets.toggle(ui, row("Ghost to beat"), words, fields["ghost"], setter("ghost"))
        else:
            words = "You have no lap under these rules yet"
            ui.paint.label(words, row("Ghost to beat"), color=palette.FAINT)

    def _set(self, key: str, value: Any) -> None:
        fields = self._fields | {key: value}
        course = course_of(self._track, fields["layout"], fields["reverse"])
        self._modes = {mode.key: mode.title for mode in solo_modes_for(course)}
        self._fields = fields if fields["mode"] in self._modes else fields | {"mode": "time"}
        event = self._event()
        best = best_replay(course, event.car, MODES[event.mode])
        is_fair = best and not broken_rule(self._track.model_copy(update={"event": event}), best)
        self._own_best = best if is_fair else None

    def _event(self) -> ClubEvent:
        fields = {key: self._fields[key] for key in ClubEvent.model_fields}
        if not self._fields["heat"]:
            fields["car"] = fields["car"].without_heat()
        return validate(fields, ClubEvent, "The event")

    def _make(self, send: Callable[[App, TrackSpec], object]) -> None:
        """The host drives it too, and collects the others' runs there."""
        app, event = self._app, self._event()
        spec = with_event(self._track, event)
        if self._own_best and self._fields["ghost"]:
            spec = attach(spec, self._own_best.signed(event.author))
        elif self._own_best:
            spec = spec.model_copy(update={"challenge": None})
        app.change_settings(player_name=event.author.strip())
        self.close()
        path = receiving.keep(app, TRACKS, spec)
        if self._own_best:
            EventFolder(spec).offer_own(self._own_best.signed(event.author))
        if not navigation.find(app, "editor"):
            app.choose_track(spec, path)
            navigation.drive(app)
        send(app, spec)


def _choices_of_car(chosen: CarSetup) -> dict[CarSetup, str]:
    cars = {entry.value: entry for entry in CARS.entries() if entry.value}
    names = [car.name for car in cars]
    listed = {
        car: car.name if names.count(car.name) == 1 else f"{car.name} ({entry.name})"
        for car, entry in cars.items()
    }
    return listed if chosen in listed else {chosen: f"{chosen.name}, as it is now"} | listed
