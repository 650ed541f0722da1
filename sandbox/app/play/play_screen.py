"""The one driving screen. It shows a drive to one player or two, and passes their keys on."""

from functools import partial
from itertools import chain, repeat
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from sandbox.app import navigation, viewpoints
from sandbox.app.application import App, Screen
from sandbox.app.hud.banner import PRIZE_DELAY, draw_banner, draw_prize
from sandbox.app.hud.callouts import draw_callout
from sandbox.app.hud.dash import DriverDisplay
from sandbox.app.hud.instruments import (
    Instruments,
    change_view,
    hud_area,
)
from sandbox.app.hud.layout import EDGE, CachedPanel, HudLayout
from sandbox.app.hud.notices import Prompt, draw_countdown, draw_keys, draw_prompt
from sandbox.app.input.bindings import DRIVING, Action
from sandbox.app.play.coach import CRAWL, with_keys
from sandbox.app.play.drive import Drive
from sandbox.app.play.local_player import LocalPlayer
from sandbox.app.play.practice import SoloDrive
from sandbox.app.sound.scene import HeardCar, SoundScene
from sandbox.core import palette
from sandbox.game.guides import Guide, guide_for
from sandbox.game.match import Match
from sandbox.game.run import Run
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import Hint
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.modes.solo import FREE_DRIFT
from sandbox.race.gates import GateTimer
from sandbox.render.perspective import Perspective
from sandbox.render.scene import GhostCar, Scene, SceneCar
from sandbox.scenery.course import ground_color
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.app.garage.quick_panel import QuickPanel

_KEYS: dict[Action, str] = {
    "handbrake": "Handbrake",
    "pause": "Menu",
    "help": "All keys",
    "camera": "Camera",
}
"""The most needed first, as a narrow window leaves out the last."""
_KEYS_SHOWN_FOR = 8.0
"""Seconds into a run. After that they show only while the car stands."""
_ORBIT_FROM, _ORBIT_RATE = 1.9, 0.25
"""Radians from the car's heading, and in a second."""
_GUIDES_ON = "Guides: brake on red, start the slide on amber"
_DIVIDER = 4
_UNDER_CALLOUTS = 170
"""Kept free for the instruments and the prompt."""


def _drive_for(app: App, match: Match) -> Drive:
    if match.alternatives:
        from sandbox.app.play.guided import GuidedDrive  # not needed to start driving

        return GuidedDrive(app, match)
    if match.lesson:
        from sandbox.app.play.lessons import lesson_drive  # not needed to start driving

        return lesson_drive(app, match)
    if match.mode.is_contest:
        from sandbox.app.play.contest import ContestDrive  # not needed to start driving

        return ContestDrive(app, match)
    if match.rules:
        from sandbox.app.club.event_drive import EventDrive

        return EventDrive(app, match)
    return SoloDrive(app, match)


class _PlayerView(NamedTuple):
    player: LocalPlayer
    instruments: Instruments
    standing: CachedPanel


class PlayScreen(Screen):
    navigable = False

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self.drive = _drive_for(app, match)
        self.background = ground_color(match.track)
        self.scene = Scene(self.drive.track, app.settings.quality)
        self._views = [
            _PlayerView(player, Instruments(app, self.scene), CachedPanel(turn=1))
            for player in self.drive.players
        ]
        self._quick: QuickPanel | None = None
        self._starts = 0
        self._guide: Guide | None = None
        self._guided_car: CarSetup | None = None
        self._follow_cars(0.0)

    @property
    def run(self) -> Run:
        return self.drive.run

    # Time

    @property
    def is_animated(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        for player in self.drive.players:
            player.follow_assist()
        self.scene.effects.pace(seconds)
        self.drive.advance(seconds)
        self._follow_cars(seconds)
        self._show_guide()
        self._play_sound()

    def _show_guide(self) -> None:
        match, setup = self.drive.match, self.drive.players[0].seat.setup
        is_wanted = self.app.settings.guides or match.is_practice or bool(match.lesson)
        is_wanted &= not match.is_blind  # each setup has its own
        if is_wanted and setup is not self._guided_car and self.run.track.has_road:
            self._guided_car, take = setup, partial(setattr, self, "_guide")
            subject = (
                self.run.track.spec,
                setup,
                FREE_DRIFT if self.run.mode.is_judged else self.run.mode,
            )
            self.app.jobs.start(guide_for, *subject, on_done=take, replaces="guide")
        self.scene.guide = self._guide if is_wanted else None

    def _play_sound(self) -> None:
        drive, bounds = self.drive, self.ui.bounds
        if drive.is_rewinding:
            return
        hits = chain(drive.hits, repeat([]))  # a recorded lead has none
        heard = [
            HeardCar(car.setup, car.frame, its) for car, its in zip(self.cars, hits, strict=False)
        ]
        listeners = [
            viewpoints.listener_at(camera.view(bounds), player.seat.frame)
            for player, camera in drive.cameras.items()
        ]
        self.app.sound.play(SoundScene(heard, listeners, 0.6 if drive.is_celebrating else 1.0))

    def _follow_cars(self, seconds: float) -> None:
        drive, scene = self.drive, self.scene
        if drive.starts != self._starts:
            self._starts, seconds = drive.starts, inf
            scene.clear_traces()
        self.cars, self.ghosts = drive.scene_cars(), drive.ghosts()
        scene.follow_cars(self.cars)
        card = self.run.scorecard
        for player, camera in drive.cameras.items():
            viewpoints.set_up(scene, camera, self.app.settings)
            partner = card.partner(player.seat.index) if len(drive.players) == 1 else None
            other = None if partner is None else self.cars[partner].frame
            camera.follow(self.cars[player.seat.index].frame, seconds, other)
        judged = card.referees[min(card.judged_car, len(card.referees) - 1)]
        scene.scored = {(each.kind, each.number - 1): each.share for each in judged.scored}
        if isinstance(judged.timer, GateTimer):
            scene.scored = {("gate", index): 1.0 for index in range(judged.timer.next_gate)}

    def on_show(self) -> None:
        self.app.input.players = len(self.drive.players)
        self.app.toasts.are_low = True
        self._follow_cars(0.0)  # a screen above may have restarted the run

    def on_hide(self) -> None:
        self.app.input.players = 1
        self.app.toasts.are_low = False

    # Drawing

    def draw(self, ui: Ui) -> None:
        paint, props, is_top = ui.paint, self.run.simulation.props(), self is self.app.top
        if self.drive.is_celebrating and is_top:
            self._draw_triumph(ui)
            return
        halves = ui.bounds.columns(len(self._views), _DIVIDER)
        for (player, *_), half in zip(self._views, halves, strict=True):
            view = self._view_of(player, half)
            self.scene.draw_view(paint, view, self._seen_by(player), props, self.ghosts)
        for half in halves[1:]:
            paint.rect(half.moved(-_DIVIDER, 0)._replace(width=_DIVIDER), palette.BACKDROP)
        for each, half in zip(self._views, halves, strict=True):
            if self.app.settings.hud != "none":
                self._draw_hud(ui, each, half, is_top)
            elif self.drive.count and is_top:
                draw_countdown(paint, half.place(84, 84, down=0.3), self.drive.count)

    def _seen_by(self, player: LocalPlayer) -> list[SceneCar]:
        """The player's own car first, with no name tag."""
        own = self.cars[player.seat.index]
        return [own._replace(label=""), *(car for car in self.cars if car is not own)]

    def _draw_hud(self, ui: Ui, view: _PlayerView, area: Rect, is_top: bool) -> None:
        (player, instruments, standing), paint, car = view, ui.paint, view.player.seat
        is_own = car.driver is player.driver and not car.robot_style
        asked = player.driver.asked if is_own and not self.drive.is_rewinding else None
        name = f"Assist {car.assist}" if is_own else "Robot"
        driver = DriverDisplay(name, asked, is_assisted=car.assist != "off")
        quick = self._quick if is_top and self._quick and self._quick.is_open else None
        instruments.side_is_taken = quick is not None
        dots = _map_dots(self._seen_by(player), self.ghosts)
        rows = self.drive.standing_rows(self.app.settings.hud == "slim")
        with hud_area(paint, area, self.app.settings, rows) as layout:
            if not self.drive.match.is_blind:  # revs, gears and tire heat would give the car away
                instruments.draw(paint, layout, car.setup, car.history, dots, driver)
            key = layout, is_top, self.drive.count, self.drive.waiting, self.drive.starts
            draw = partial(self._draw_standing, ui, layout, player)
            standing.draw(paint, car.frame.time, key, draw)
            scale = paint.scale
        if is_top and (callout := self.drive.callout(player)):
            x, y = viewpoints.beside(self._view_of(player, area), self.cars[car.index].frame)
            draw_callout(paint, x, y, area.cut_bottom(_UNDER_CALLOUTS)[1], callout)
        if quick:  # widgets keep their usual size
            side = Rect(*(part * scale / paint.scale for part in layout.side))
            quick.draw(ui, side.cut_right(280)[0])

    def _view_of(self, player: LocalPlayer, rect: Rect) -> View | Perspective:
        return viewpoints.clear_view(self.drive.cameras[player], rect, self.app.settings)

    def _draw_triumph(self, ui: Ui) -> None:
        """The camera circles the best placed player's car."""
        drive, card = self.drive, self.run.scorecard
        seat = min((p.seat for p in drive.players), key=lambda s: card.position_of(s.index) or inf)
        frame, triumph = self.cars[seat.index].frame, drive.triumph
        bearing = frame.heading + _ORBIT_FROM + _ORBIT_RATE * drive.since_over
        view = viewpoints.showing_off(self.scene, ui.bounds, frame, bearing)
        cars = [car._replace(label="") for car in self.cars]
        prize = drive.match.prize_for(drive.medal) if drive.since_over > PRIZE_DELAY else None
        if prize:
            cars[seat.index] = cars[seat.index]._replace(setup=prize.on(seat.setup))
        self.scene.draw_view(ui.paint, view, cars, self.run.simulation.props())
        if prize:
            draw_prize(ui.paint, ui.bounds, prize)
        if triumph:
            draw_banner(ui.paint, ui.bounds, triumph, drive.since_over)
        keys = ui.bounds.inset(EDGE).cut_bottom(28)[0]
        draw_keys(ui, keys, [(self.app.input.label("restart"), "Results")])

    def _draw_standing(self, ui: Ui, layout: HudLayout, player: LocalPlayer) -> None:
        paint, frame = ui.paint, player.seat.frame
        self.drive.draw_standing(paint, layout, player)
        if self is not self.app.top:
            return
        if self.drive.count:
            draw_countdown(paint, layout.countdown, self.drive.count)
        else:
            player.notices.draw(paint, layout.notices, 0.0 if layout.is_slim else 0.5)
        if self.app.toasts.shown:  # they share a place with what follows
            return
        prompt = self._prompt(player)
        if frame.speed < CRAWL or (frame.time < _KEYS_SHOWN_FOR and not prompt):
            draw_keys(ui, layout.keys, self._keys_of(player))
        if prompt:
            is_over_keys = frame.speed < CRAWL and layout.prompt.overlaps(layout.keys)
            place = layout.prompt.moved(0, -(layout.keys.height + 4) * is_over_keys)
            draw_prompt(paint, place, *prompt)

    def _prompt(self, player: LocalPlayer) -> Prompt | None:
        if self.drive.is_rewinding:
            return "Rewinding", "Let go to drive on from here."
        if waiting := self.drive.waiting:
            return waiting[0], with_keys(waiting[1], player.input) + "\nAny driving key goes."
        return self.drive.prompt(player)

    def _keys_of(self, player: LocalPlayer) -> list[Hint]:
        label = player.input.label
        who = "Drive" if len(self._views) == 1 else player.name
        driving = " ".join(filter(None, map(label, DRIVING)))
        return [(driving, who), *((label(action), meaning) for action, meaning in _KEYS.items())]

    # Input

    def on_action(self, action: Action) -> bool:
        app, drive = self.app, self.drive
        player = drive.players[min(app.input.last_player, len(drive.players) - 1)]
        if action == "restart" and (
            drive.is_celebrating or (drive.is_over and self.run.mode.is_contest)
        ):
            drive.show_results()
            return True
        if drive.on_action(player, action):
            return True
        match action:
            case "picker" | "garage" | "school" | "career":
                navigation.go_to(app, action)
            case "restart":
                drive.confirm_leave(drive.restart, "Start over")
            case "pause":
                self.on_back()
            case "edit":
                drive.confirm_leave(self._edit_track)
            case "quick_setup" | "swap":
                self._use_quick_panel(action)
            case "assist":
                player.step_assist()
            case "guides":
                app.change_settings(guides=not app.settings.guides)
                player.notices.say(_GUIDES_ON if app.settings.guides else "Guides off")
            case "send":
                player.notices.say("This track is not an event. Save a replay to send a run")
            case "gearbox":
                self._choose_gearbox(player, not app.settings.manual_gears)
            case "shift_up" | "shift_down":
                if not app.settings.manual_gears:
                    self._choose_gearbox(player, True)
                steps = 1 if action == "shift_up" else -1
                player.driver.shift(steps, player.seat.frame, player.seat.setup)
            case _:
                return change_view(app, self.scene, list(drive.cameras.values()), action)
        return True

    def retry_corner(self) -> None:
        """With the quick panel open, to change the setup before going."""
        if isinstance(self.drive, SoloDrive):
            self.drive.retry_corner()
            self._follow_cars(inf)
            if not (self._quick and self._quick.is_open):
                self._use_quick_panel("quick_setup")

    def _use_quick_panel(self, action: Action) -> None:
        if self.drive.match.car or not self.drive.is_practice or self.run.mode.is_contest:
            self.drive.players[0].notices.say("The setup is fixed for this run")
            return
        from sandbox.app.garage.quick_panel import QuickPanel  # not needed to start driving

        self._quick = self._quick or QuickPanel(self.app)
        self._quick.on_action(action)

    def _choose_gearbox(self, player: LocalPlayer, manual: bool) -> None:
        self.app.change_settings(manual_gears=manual)
        key = self.app.input.label("gearbox")
        back = f": {key} for automatic" if key else ""
        player.notices.say(f"Manual gears{back}" if manual else "Automatic gears")

    def _edit_track(self) -> None:
        navigation.edit(self.app)
        if isinstance(self.drive, SoloDrive) and self.drive.match.track == self.app.track:
            navigation.editor(self.app).show_driven(list(self.drive.trail))

    def on_key(self, symbol: int, modifiers: int) -> bool:
        return self._quick is not None and self._quick.on_key(symbol)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        for camera in self.drive.cameras.values():
            camera.zoom(steps)

    def on_back(self) -> None:
        navigation.push(self.app, "pause", self.drive)

    def on_focus_lost(self) -> None:
        if self.drive.count or any(frame.speed > CRAWL for frame in self.run.frames):
            self.on_back()

    def on_close(self) -> None:
        self.drive.keep_run()


def _map_dots(
    cars: list[SceneCar], ghosts: list[GhostCar]
) -> list[tuple[float, float, palette.Color]]:
    """The first car's comes last, to lie on top."""
    dots = [(pose.x, pose.y, palette.GHOST) for _, pose, _ in ghosts]
    return dots + [(car.frame.x, car.frame.y, car.color or palette.CAR) for car in cars[::-1]]
