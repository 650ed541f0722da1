"""The foot of the picker: the mode, the number of players, and whom to drive against."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from sandbox.app.application import App, GhostKind, challenge_choices
from sandbox.app.library.shelf_menu import shelf_menu
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.text import counted
from sandbox.drivers.robot.profiles import RIVALS, SKILLS, RobotProfile, Skill
from sandbox.formats.library import CARS
from sandbox.formats.shelf import ShelfItem
from sandbox.game import records
from sandbox.game.challenge import challenge_replay, is_current
from sandbox.game.event_rules import event_course, rules_text
from sandbox.game.match import Match, chase_of, event_match, field_of
from sandbox.game.rivals import rival_in
from sandbox.game.shelves import SetupShelf
from sandbox.gui import file_dialog, popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.modes.catalog import MODES, modes_for, solo_modes_for
from sandbox.modes.mode import Mode
from sandbox.replay import replay_files
from sandbox.replay.ghost import ghost_for
from sandbox.replay.model import Replay
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_Recording = Literal["best", "author", "file"]
_GHOSTS: dict[GhostKind | _Recording, str] = {
    "best": "Race my best",
    "author": "Race the author",
    "robot": "Race the robot",
    "file": "Race a replay file…",
    "none": "No ghost",
}
_LEADS: dict[_Recording, str] = {
    "best": "Chase my best run",
    "author": "Chase the author’s run",
    "file": "Chase a replay file…",
}
_STAKES = {"battle": "For a medal", "lead": "Practice leading", "chase": "Practice chasing"}
_FIELD_SIZES = range(2, 9)
_LAPS = 1, 2, 3, 5, 10


class MatchOptions:
    """There is one for the whole game, so the picker opens as it was left."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.mode: Mode | None = None
        self.ghost: GhostKind | Replay = "best"
        self.players = 1
        self.second_car: ShelfItem | None = None
        """None for the same as the first player's."""
        self.opponent: RobotProfile | _Recording | Replay = RIVALS[0]
        self.stakes = "battle"
        self.skill: Skill = SKILLS[0]
        self.cars, self.laps = 6, 3

    def reopen(self) -> None:
        """Take up a mode or a ghost that was chosen elsewhere."""
        self.ghost = self._app.ghost
        if not (self.mode and self.mode.is_contest):
            self.mode = self._app.mode

    def follow_track(self, track: TrackSpec | None) -> None:
        """A recording is of one road, so it is dropped when another is selected."""
        if track and (choices := challenge_choices(track)):
            self.mode, self.ghost = choices
        elif self.ghost not in ("robot", "none"):
            self.ghost = "best"
        if not isinstance(self.opponent, RobotProfile):
            self.opponent = RIVALS[0]

    def mode_on(self, track: TrackSpec) -> Mode:
        modes = [MODES[track.event.mode]] if track.event else self._modes_on(track)
        return self.mode if self.mode in modes else modes[0]

    def _modes_on(self, track: TrackSpec) -> list[Mode]:
        return [mode for mode in modes_for(track) if self.players == 1 or mode.takes_two_players]

    def match(self, track: TrackSpec, car: CarSetup) -> Match:
        if track.event:
            return event_match(track)
        mode, second = self.mode_on(track), None
        if self.players > 1:
            if self.second_car and not self.second_car.path.exists():
                self.second_car = None
            second = CARS.read(self.second_car.path) if self.second_car else car
        if mode.opponents == "field":
            rivals = field_of(car, self.skill, self.cars - self.players)
            return Match(track, mode, None, second, rivals, self.laps)
        if mode.opponents == "ghost" or second:
            return Match(track, mode, None, second)
        if isinstance(self.opponent, RobotProfile):
            rivals, chases = (rival_in(car, self.opponent),), self.stakes == "chase"
            is_practice = self.stakes != "battle"
            return Match(track, mode, rivals=rivals, chases_first=chases, is_practice=is_practice)
        return chase_of(self._lead_run(track, car), track)

    def _lead_run(self, track: TrackSpec, car: CarSetup) -> Replay:
        if isinstance(self.opponent, Replay):
            return self.opponent
        if self.opponent == "author":
            found = challenge_replay(track)
        else:
            car = self._app.settings.as_driven(car)
            bests = (records.best_replay(track, car, mode) for mode in solo_modes_for(track))
            found = next(filter(None, bests), None)
        if found is None:
            raise SandboxError("There is no such run yet. Finish a lap here in this car first.")
        return found

    def draw(self, ui: Ui, top: Rect, bottom: Rect, track: TrackSpec) -> None:
        if track.event:
            ui.paint.label(f"An event. {rules_text(track.event)}.", top, theme.STRONG)
            self._draw_ghost(ui, bottom.cut_left(260)[0], track)
            return
        mode, names = self.mode_on(track), {each: each.title for each in self._modes_on(track)}
        widgets.choice(ui, top, names, mode, self._setter("mode"), name="mode")
        players, row = bottom.cut_left(112, theme.GAP)
        counts = {1: "1 player", 2: "2 players"}
        popup.dropdown(ui, players, counts, self.players, self._setter("players"), name="players")
        if self.players > 1:
            spot, row = row.cut_left(min(row.width * 0.32, 200), theme.GAP)
            label = f"P2: {self.second_car.name if self.second_car else 'same car'}"
            popup.menu_button(ui, spot, label, self._second_cars, name="second car")
        if mode.opponents == "field":
            self._draw_field(ui, row, track)
        elif self.players > 1:
            first, second = (self._app.input.player(index).name for index in range(2))
            ui.paint.label(f"Left: {first}. Right: {second}.", row, color=palette.MUTED)
        elif mode.opponents == "rival":
            spot, row = row.cut_left(min(row.width * 0.6, 260), theme.GAP)
            self._draw_opponent(ui, spot, track)
            if isinstance(self.opponent, RobotProfile):
                spot = row.cut_left(min(row.width, 190))[0]
                popup.dropdown(
                    ui, spot, _STAKES, self.stakes, self._setter("stakes"), name="stakes"
                )
        else:
            self._draw_ghost(ui, row.cut_left(min(row.width, 260))[0], track)

    def _second_cars(self) -> list[popup.MenuItem]:
        choose = self._setter("second_car")
        chosen = self.second_car.path if self.second_car else None
        same = popup.MenuItem("P2: same car", partial(choose, None), selected=chosen is None)
        return [same, *shelf_menu(SetupShelf(), choose, chosen)]

    def _setter(self, name: str) -> Callable[[Any], None]:
        return partial(setattr, self, name)

    def _draw_field(self, ui: Ui, row: Rect, track: TrackSpec) -> None:
        cars, skill, laps = row._replace(width=min(row.width, 390)).columns(3)
        counts = {count: f"{count} cars" for count in _FIELD_SIZES}
        popup.dropdown(ui, cars, counts, self.cars, self._setter("cars"), name="field")
        skills = {each: each.capitalize() for each in SKILLS}
        popup.dropdown(ui, skill, skills, self.skill, self._setter("skill"), name="skill")
        if track.closed and self.mode_on(track).has_laps:
            lengths = {count: counted(count, "lap") for count in _LAPS}
            popup.dropdown(ui, laps, lengths, self.laps, self._setter("laps"), name="laps")

    def _draw_opponent(self, ui: Ui, rect: Rect, track: TrackSpec) -> None:
        options: dict[object, str] = {
            each: f"Against {each.name} ({each.skill})" for each in RIVALS
        }
        options |= {k: text for k, text in _LEADS.items() if k != "author" or is_current(track)}
        chosen, tip = self.opponent, getattr(self.opponent, "description", "")
        if isinstance(chosen, Replay):
            options["file"], chosen = f"Chase {chosen.car.name}’s replay", "file"
        choose = partial(self._choose, "opponent", track)
        popup.dropdown(ui, rect, options, chosen, choose, name="opponent", tip=tip)

    def _draw_ghost(self, ui: Ui, rect: Rect, track: TrackSpec) -> None:
        options = {k: text for k, text in _GHOSTS.items() if k != "author" or is_current(track)}
        chosen = self.ghost if isinstance(self.ghost, str) else "file"
        if isinstance(self.ghost, Replay):
            options["file"] = f"Race {self.ghost.car.name}’s replay"
        choose = partial(self._choose, "ghost", track)
        popup.dropdown(ui, rect, options, chosen if chosen in options else "best", choose)

    def _choose(self, name: str, track: TrackSpec, option: object) -> None:
        def load(path: Path) -> None:
            replay = replay_files.load_replay(path)
            ghost_for(replay, event_course(track))  # refuses one from another road
            setattr(self, name, replay)
            if name == "ghost" and not replay.mode.is_contest:
                self.mode = replay.mode

        if option != "file":
            setattr(self, name, option)
        else:
            folder, suffixes = replay_files.replay_folder(), [replay_files.SUFFIX]
            file_dialog.ask_open(self._app, "Choose a replay", folder, suffixes, load)
