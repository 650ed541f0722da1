"""The title screen and main menu, over a battle between two robots."""

from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from itertools import islice
from math import pi, sin

from sandbox.app import navigation, viewpoints
from sandbox.app.application import App
from sandbox.app.hud.readout import car_colors
from sandbox.app.input.bindings import Action
from sandbox.app.menus.menu_page import MenuEntry, MenuScreen, draw_entries, obey
from sandbox.app.sound.scene import HeardCar, SoundScene
from sandbox.core import palette
from sandbox.core.clock import TICK_RATE, FixedTimestep
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp_pose, wrap_angle
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.hints import hint_bar, menu_hints
from sandbox.gui.rect import Column, Rect
from sandbox.render.perspective import Perspective
from sandbox.render.scene import Scene, SceneCar
from sandbox.replay.encoding import decode
from sandbox.replay.playback import Playback
from sandbox.scenery.course import ground_color

BATTLE_FILE = "title.replay"
"""Made by `scripts/title_battle.py`. It is recorded so that the screen needs no robot's plan."""
LOGO = theme.Style(64, bold=True)
_FIRST_TICK = 4 * TICK_RATE
_MENU_WIDTH = 380
_SHOT_SECONDS = 7.0
_SHOTS = 0.8 * pi, -0.15 * pi, -0.8 * pi, 0.2 * pi
"""The camera's bearing from the lead's course: from ahead and from behind, on each side."""


class TitleScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._replay = decode((files(__package__) / BATTLE_FILE).read_bytes(), BATTLE_FILE)
        self.background = ground_color(self._replay.track)
        self._setups = [car.setup for car in self._replay.cars]
        self._colors = car_colors(self._setups, [])
        self._timestep = FixedTimestep()
        playback = Playback(self._replay)
        self.scene = Scene(playback.refereed.track, app.settings.quality)
        self._begin(playback)

        def opens(label: str, name: navigation.ScreenName, key: Action | None = None) -> MenuEntry:
            return MenuEntry(label, partial(navigation.go_to, app, name), key)

        self._entries = (
            MenuEntry("Resume" if navigation.find(app, "drive") else "Drive", self._drive),
            opens("Career", "career", "career"),
            opens("Daily track", "daily"),
            opens("Tracks, battles and races", "picker", "picker"),
            opens("Drift school", "school", "school"),
            MenuEntry(
                "Track editor", partial(app.leave_screens, partial(navigation.edit, app)), "edit"
            ),
            opens("Garage", "garage", "garage"),
            opens("Replays", "replays"),
            opens("Settings", "settings"),
            MenuEntry("Quit", app.quit),
        )

    def _begin(self, playback: Playback) -> None:
        self._ticks: Iterator[tuple[Frame, ...]] = islice(playback.ticks(), _FIRST_TICK, None)
        self._before = self._latest = next(self._ticks)
        self._course = self._latest[0].heading
        self.scene.clear_traces()
        self.update(0.0)

    @property
    def is_animated(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        for _ in range(self._timestep.ticks(seconds)):
            if (frames := next(self._ticks, None)) is None:
                self._begin(Playback(self._replay))
                return
            self._before, self._latest = self._latest, frames
        self.cars = []
        for setup, color, *ticks in zip(
            self._setups, self._colors, self._before, self._latest, strict=True
        ):
            x, y, heading = lerp_pose(ticks[0], ticks[1], self._timestep.share)
            self.cars.append(SceneCar(setup, ticks[1]._replace(x=x, y=y, heading=heading), color))
        lead = self.cars[0].frame
        self._course += wrap_angle(lead.heading + lead.drift_angle - self._course) * min(
            2 * seconds, 1
        )
        self.scene.quality = self.app.settings.quality
        self.scene.effects.pace(seconds)
        self.scene.follow_cars(self.cars)
        listener = viewpoints.listener_at(self._view(Rect(0, 0, 16, 9)), lead)
        distant = listener._replace(z=listener.z + 60)  # quiet, behind a menu
        heard = [HeardCar(car.setup, car.frame) for car in self.cars]
        self.app.sound.play(SoundScene(heard, [distant]))

    def _view(self, rect: Rect) -> Perspective:
        lead, chase = (car.frame for car in self.cars)
        shot, along = divmod((lead.time - _FIRST_TICK / TICK_RATE) / _SHOT_SECONDS, 1)
        bearing = self._course + _SHOTS[int(shot) % len(_SHOTS)] + 0.25 * sin(pi * (along - 0.5))
        between = lead._replace(x=(lead.x + chase.x) / 2, y=(lead.y + chase.y) / 2)
        return viewpoints.showing_off(self.scene, rect, between, bearing, distance=17.0)

    def draw(self, ui: Ui) -> None:
        paint = ui.paint
        menu, picture = ui.bounds.cut_left(_MENU_WIDTH)
        self.scene.draw_view(paint, self._view(picture), self.cars)
        paint.rect(menu, palette.BACKDROP)
        foot, rest = menu.cut_bottom(theme.HINT_BAR + theme.GAP)
        hint_bar(
            ui, [*menu_hints(ui)[:2], (self.app.input.label("help"), "Help")], foot.inset(40, 0)
        )
        column = Column(rest.place(_MENU_WIDTH - 80, 556), gap=0)
        paint.label("DRIFT", column.take(60), LOGO, palette.ACCENT)
        paint.label("SANDBOX", column.take(44, 4), theme.Style(40, bold=True))
        about = f"{self.app.car.name} on {self.app.track.name}"
        paint.label(about, column.take(24, 12), theme.BODY, palette.MUTED)
        draw_entries(self.app, ui, column, self._entries)

    def _drive(self) -> None:
        if navigation.find(self.app, "drive"):
            navigation.go_to(self.app, "drive")
        else:
            navigation.drive(self.app)

    def on_action(self, action: Action) -> bool:
        return obey(self._entries, action)

    def on_back(self) -> None:
        if navigation.find(self.app, "drive"):
            self.close()
