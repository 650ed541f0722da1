"""The replay viewer: any moment of a run, at any speed, with one car's instruments in step."""

from collections.abc import Callable
from functools import partial
from math import inf

from pyglet.window import key

from sandbox.app import receiving, viewpoints
from sandbox.app.application import App, Screen
from sandbox.app.hud.instruments import Instruments, change_view, hud_area
from sandbox.app.hud.layout import HudLayout
from sandbox.app.hud.notices import draw_prompt
from sandbox.app.hud.readout import car_colors
from sandbox.app.input.bindings import Action
from sandbox.app.review import export_dialogs
from sandbox.app.review.playback_view import PlaybackView
from sandbox.app.sound.scene import HeardCar, SoundScene
from sandbox.core import palette
from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.text import clock_text
from sandbox.gui import popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import hint_bar, menu_hints
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column, Rect
from sandbox.modes.solo import FREE_DRIFT
from sandbox.replay.model import Replay
from sandbox.replay.player import ReplayPlayer
from sandbox.scenery.course import ground_color
from sandbox.track.compiled import Track

GRAPH_TICKS = 5 * TICK_RATE
READY_AHEAD = 300 * TICK_RATE
IDLE_TICKS, HURRIED_TICKS = 40, 600
"""Car frames worked out in each update: while there is something to show, and while not."""
BAR_HEIGHT = 2 * theme.ROW + 3 * theme.GAP
CLIP_SECONDS = 8.0
"""A clip ends at the playhead, since a moment is known to be good once it has been seen."""


class ReplayScreen(Screen):
    def __init__(self, app: App, replay: Replay, caption: tuple[str, str] | None = None) -> None:
        super().__init__(app)
        self.background = ground_color(replay.track)
        self.playback = PlaybackView(app, Track(replay.track), 0.0, replay.duration)
        self.playback.is_playing = True
        self._replay, self._caption = replay, caption
        self._player = ReplayPlayer(replay)
        people = [index for index, car in enumerate(replay.cars) if not car.is_rival]
        self._colors = car_colors([car.setup for car in replay.cars], people)
        self.followed = next(iter(people), 0)
        """The car with the camera and the instruments."""
        self._instruments = Instruments(app, self.playback.scene)
        self._player.simulate(1)
        self._show(inf)

    @property
    def is_animated(self) -> bool:
        return self.playback.is_playing or not self._is_ready

    @property
    def _is_ready(self) -> bool:
        return self.playback.tick < self._player.length

    def update(self, seconds: float) -> None:
        if self._player.length - self.playback.tick < READY_AHEAD:
            ticks = IDLE_TICKS if self._is_ready else HURRIED_TICKS
            self._player.simulate(max(ticks // len(self._replay.cars), 8))
        if self._is_ready:
            self.playback.advance(seconds)
        playback = self.playback
        viewpoints.set_up(playback.scene, playback.camera, self.app.settings)
        self._show(seconds)
        if playback.is_playing:
            view, own = playback.camera.view(self.ui.bounds), playback.cars[self.followed].frame
            heard = [HeardCar(car.setup, car.frame, car.frame.hits) for car in playback.cars]
            self.app.sound.play(
                SoundScene(heard, [viewpoints.listener_at(view, own)], playback.speed)
            )

    def _show(self, seconds: float) -> None:
        player, cars = self._player, self._replay.cars
        tick = min(self.playback.tick, player.length - 1)
        self._frames = [player.frames(tick - GRAPH_TICKS, tick, n) for n in range(len(cars))]
        setups, self._props = player.setups_and_props(tick)
        labels = [car.name if len(cars) > 1 else "" for car in cars]
        looks = list(zip(setups, self._colors, labels, strict=True))
        self.playback.follow(looks, self._frames, seconds, self.followed)

    def draw(self, ui: Ui) -> None:
        paint, playback = ui.paint, self.playback
        bar, above = ui.bounds.cut_bottom(BAR_HEIGHT)
        own = playback.cars[self.followed]
        cars = [own, *(car for car in playback.cars if car is not own)]
        playback.scene.draw_view(
            paint,
            viewpoints.clear_view(playback.camera, above, self.app.settings),
            cars,
            self._props,
        )
        dots = [(car.frame.x, car.frame.y, car.color or palette.CAR) for car in cars[::-1]]
        with hud_area(paint, above, self.app.settings, 2) as layout:
            self._instruments.draw(paint, layout, own.setup, self._frames[self.followed], dots)
            self._draw_card(paint, layout.timing._replace(height=128))
            if self is self.app.top:
                self._draw_caption(paint, layout)
        self._draw_bar(ui, bar)

    def _draw_card(self, paint: Painter, rect: Rect) -> None:
        replay, time = self._replay, self.playback.time
        paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
        rows = Column(rect.inset(14, 10), gap=0)
        paint.label(replay.track.name, rows.take(20), theme.STRONG)
        kind = "Demonstration" if self._caption else replay.mode.title
        about = f"{kind} · {replay.cars[self.followed].label}"
        paint.label(about, rows.take(18), theme.CAPTION, palette.MUTED)
        clock, length = rows.take(34), f"of {clock_text(replay.duration)}"
        paint.label(clock_text(time), clock, theme.TITLE)
        paint.label(length, clock, theme.CAPTION, palette.MUTED, "right")
        if self._caption:
            paint.label("The robot drives, with no assist.", rows.take(18), theme.CAPTION)
        else:
            paint.label(self._lap_text(time), rows.take(18), theme.CAPTION)
            paint.label(self._verification_text(), rows.take(18), theme.CAPTION, palette.MUTED)

    def _lap_text(self, time: float) -> str:
        replay, car = self._replay, self._replay.cars[self.followed]
        if replay.line_ups:
            return f"Run {1 + sum(tick * TICK < time for tick in replay.line_ups)}"
        for number, lap in enumerate(car.laps, 1):
            if time <= lap.end or lap is car.laps[-1]:
                result = replay.mode.text(replay.mode.result_of(lap))
                return f"Lap {number}: {'void' if lap.void else result}"
        return f"No lap finished · {FREE_DRIFT.text(car.score)}"

    def _verification_text(self) -> str:
        replay = self._replay
        if self._player.problem:
            is_old = replay.is_from_other_physics
            return "From an earlier version, not re-run" if is_old else "Does not verify"
        if replay.unranked and not replay.mode.is_contest:
            return f"No record: {replay.unranked}"
        return "Verified" if self._player.is_verified else "Verifying…"

    def _draw_caption(self, paint: Painter, layout: HudLayout) -> None:
        caption = self._caption
        if not self._is_ready:
            caption = "Catching up", f"{self._player.length / max(self.playback.tick, 1):.0%}"
        if caption and not self.app.toasts.shown:
            draw_prompt(paint, layout.prompt, *caption)

    def _draw_bar(self, ui: Ui, bar: Rect) -> None:
        app, replay = self.app, self._replay
        ui.paint.rect(bar, palette.PANEL)
        ui.block(bar)
        transport, rest = bar.inset(12, theme.GAP).rows(2)
        laps = replay.cars[self.followed].laps
        marks = [(lap.end, palette.BAD if lap.void else palette.TEXT) for lap in laps]
        marks += [(tick * TICK, palette.INFO) for tick in replay.line_ups]
        self.playback.draw_transport(ui, transport, 2.0, marks)
        buttons, hints = rest.cut_right(4 * 100, theme.GAP)
        race, chase, save, close = buttons.columns(4)
        if len(replay.cars) > 1:
            names = {index: f"Camera: {car.name}" for index, car in enumerate(replay.cars)}
            spot = race._replace(width=chase.right - race.x)
            popup.dropdown(ui, spot, names, self.followed, self._follow, name="Follow")
        elif not self._caption:  # a demonstration is on a road that is only for its lesson
            widgets.button(ui, race, "Race it", partial(self._drive_against, receiving.race))
            widgets.button(ui, chase, "Chase it", partial(self._drive_against, receiving.chase))
        popup.menu_button(ui, save, "Save", self._save_menu)
        widgets.button(ui, close, "Close", self.close)
        cars = [("C", "Next car")] if len(replay.cars) > 1 else []
        views = [(app.input.label("arrows"), "Wheel arrows")]
        hint_bar(ui, [*_transport_hints(ui), ("G", "Save a GIF"), *cars, *views], hints)

    def _drive_against(self, start: Callable[[App, Replay], object]) -> None:
        self.app.leave_screens(partial(start, self.app, self._replay))

    def _save_menu(self) -> list[MenuItem]:
        app, replay = self.app, self._replay
        return [
            MenuItem("Save replay", partial(export_dialogs.ask_to_save, app, replay)),
            MenuItem(
                "Export CSV", partial(export_dialogs.ask_to_export, app, replay, self.followed)
            ),
            MenuItem(f"GIF of the last {CLIP_SECONDS:g} s", self._save_clip, "G"),
        ]

    def _save_clip(self) -> None:
        end = min(max(self.playback.time, CLIP_SECONDS), self._replay.duration)
        span = max(end - CLIP_SECONDS, 0.0), end
        export_dialogs.save_gif(self.app, self._replay, *span, self.followed)

    def _follow(self, index: int) -> None:
        self.followed = index % len(self._replay.cars)
        self._show(inf)

    def on_key(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.G:
            self._save_clip()
        elif symbol == key.C:
            self._follow(self.followed + 1)
        return symbol in (key.G, key.C)

    def on_action(self, action: Action) -> bool:
        return change_view(self.app, self.playback.scene, [self.playback.camera], action)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self.playback.camera.zoom(steps)


def _transport_hints(ui: Ui) -> list[tuple[str, str]]:
    move, choose, back = menu_hints(ui)
    if ui.focused and ui.focused.name == "Timeline":
        return [(choose[0], "Play or pause"), ("← →", "Seek"), ("↓", "Buttons")]
    return [move, choose, back]
