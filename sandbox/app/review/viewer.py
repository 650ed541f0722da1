"""The replay viewer: any moment of a run, at any speed, with one car's instruments in step."""

from collections.abc import Callable
from functools import partial
from math import atan, inf, tan
from typing import Literal

from pyglet.window import key

from sandbox.app import receiving, viewpoints
from sandbox.app.application import App, Screen
from sandbox.app.hud.instruments import Instruments, change_view, hud_area
from sandbox.app.hud.layout import HudLayout
from sandbox.app.hud.notices import draw_keys, draw_prompt
from sandbox.app.input.bindings import Action, is_shortcut
from sandbox.app.review import camera_controls, capture, export_dialogs
from sandbox.app.review.replay_show import ReplayShow
from sandbox.core import palette
from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.text import clock_text
from sandbox.gui import popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import Hint, hint_bar, menu_hints
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column, Rect
from sandbox.gui.view import View
from sandbox.modes.solo import FREE_DRIFT
from sandbox.render.follow_camera import CAMERA_NAMES, CameraMode
from sandbox.render.free_camera import FreeCamera
from sandbox.render.perspective import Perspective
from sandbox.replay.model import Replay
from sandbox.scenery.course import ground_color

READY_AHEAD = 300 * TICK_RATE
IDLE_TICKS, HURRIED_TICKS = 40, 600
"""Car frames worked out in each update: while there is something to show, and while not."""
BAR_HEIGHT = 2 * theme.ROW + 3 * theme.GAP
SEEK_SECONDS = 2.0
LONGEST_FRAME = 0.14
"""A stall, as for a photo, skips no more of the run than this."""

CameraChoice = Literal["tv", "free"] | CameraMode
CAMERAS: dict[CameraChoice, str] = {"tv": "TV", "free": "Free camera"}
CAMERAS.update(CAMERA_NAMES.items())
_TIMELINE_KEYS = {key.LEFT: "left", key.RIGHT: "right", key.SPACE: "a", key.ENTER: "a"}
"""With the pad's buttons that do the same."""


class ReplayScreen(Screen):
    def __init__(self, app: App, replay: Replay, caption: tuple[str, str] | None = None) -> None:
        super().__init__(app)
        self.background = ground_color(replay.track)
        self.show = ReplayShow(replay)
        self.playback = self.show.playback
        self.playback.is_playing = True
        if caption:  # a lesson is learned from where the player will see it
            self.show.camera = app.settings.camera
        self._replay, self._caption = replay, caption
        self._instruments = Instruments(app, self.playback.scene)
        self._is_bare = False
        """Whether only the picture shows."""
        self._set_up(inf)

    @property
    def is_animated(self) -> bool:
        return self.playback.is_playing or not self.show.is_ready or self._camera == "free"

    def update(self, seconds: float) -> None:
        show, playback = self.show, self.playback
        if show.player.length - playback.tick < READY_AHEAD:
            ticks = IDLE_TICKS if show.is_ready else HURRIED_TICKS
            show.player.simulate(max(ticks // len(self._replay.cars), 8))
        is_moving = playback.is_playing and show.is_ready
        if is_moving:
            playback.advance(min(seconds, LONGEST_FRAME))
            show.catch_up()
        if isinstance(show.camera, FreeCamera):
            show.camera = camera_controls.steered(show.camera, self.app.input, seconds)
        self._set_up(seconds)
        if is_moving:
            self.app.sound.play(show.sound())

    def _set_up(self, seconds: float) -> None:
        viewpoints.set_up(self.playback.scene, self.playback.camera, self.app.settings)
        self.show.update(seconds)

    def draw(self, ui: Ui) -> None:
        paint, show, settings = ui.paint, self.show, self.app.settings
        bar, above = ui.bounds.cut_bottom(0 if self._is_bare else BAR_HEIGHT)
        scene = self.playback.scene
        scene.shows_tags = not self._is_bare and self._camera != "tv"  # in close shots they collide
        scene.draw_view(paint, self._view(above), show.cars, show.props)
        if self._is_bare:
            return
        dots = [(car.frame.x, car.frame.y, car.color or palette.CAR) for car in show.cars[::-1]]
        with hud_area(paint, above, settings, 2) as layout:
            frames = show.histories[show.followed]
            self._instruments.draw(paint, layout, show.own.setup, frames, dots)
            self._draw_card(paint, layout.timing._replace(height=128))
            if self is self.app.top:
                self._draw_prompt(ui, layout)
        self._draw_bar(ui, bar)

    def _view(self, rect: Rect) -> View | Perspective:
        """Moved or widened where the full instruments would hide the car."""
        view, settings = self.show.view(rect), self.app.settings
        if self._is_bare or settings.hud != "full":
            return view
        if isinstance(view, View):
            return viewpoints.clear_view(self.playback.camera, rect, settings)
        return (
            view._replace(fov=2 * atan(1.6 * tan(view.fov / 2))) if self._camera == "tv" else view
        )

    def _draw_card(self, paint: Painter, rect: Rect) -> None:
        replay, time = self._replay, self.playback.time
        paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
        rows = Column(rect.inset(14, 10), gap=0)
        paint.label(replay.track.name, rows.take(20), theme.STRONG)
        kind = "Demonstration" if self._caption else replay.mode.title
        about = f"{kind} · {replay.cars[self.show.followed].label}"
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
        replay, car = self._replay, self._replay.cars[self.show.followed]
        if replay.line_ups:
            return f"Run {1 + sum(tick * TICK < time for tick in replay.line_ups)}"
        for number, lap in enumerate(car.laps, 1):
            if time <= lap.end or lap is car.laps[-1]:
                result = replay.mode.text(replay.mode.result_of(lap))
                return f"Lap {number}: {'void' if lap.void else result}"
        return f"No lap finished · {FREE_DRIFT.text(car.score)}"

    def _verification_text(self) -> str:
        replay = self._replay
        if self.show.player.problem:
            is_old = replay.is_from_other_physics
            return "From an earlier version, not re-run" if is_old else "Does not verify"
        if replay.unranked and not replay.mode.is_contest:
            return f"No record: {replay.unranked}"
        return "Verified" if self.show.player.is_verified else "Verifying…"

    def _draw_prompt(self, ui: Ui, layout: HudLayout) -> None:
        caption, show = self._caption, self.show
        if not show.is_ready:
            caption = "Catching up", f"{show.player.length / max(self.playback.tick, 1):.0%}"
        if self.app.toasts.shown:
            return
        if self._camera == "free" and show.is_ready:
            draw_keys(ui, layout.keys, camera_controls.hints(self.app.input))
        elif caption:
            draw_prompt(ui.paint, layout.prompt, *caption)

    def _draw_bar(self, ui: Ui, bar: Rect) -> None:
        replay, followed = self._replay, self.show.followed
        ui.paint.rect(bar, palette.PANEL)
        ui.block(bar)
        top, rest = bar.inset(12, theme.GAP).rows(2)
        cameras, transport = top.cut_right(164, theme.GAP)
        laps = replay.cars[followed].laps
        marks = [(lap.end, palette.BAD if lap.void else palette.TEXT) for lap in laps]
        marks += [(tick * TICK, palette.INFO) for tick in replay.line_ups]
        self.playback.draw_transport(ui, transport, SEEK_SECONDS, marks)
        popup.dropdown(ui, cameras, CAMERAS, self._camera, self._use_camera, name="Camera")
        buttons, hints = rest.cut_right(2 * 164 + theme.GAP, theme.GAP)
        race, chase, save, close = buttons.columns(4)
        if len(replay.cars) > 1:
            names = {index: f"Follow {car.name}" for index, car in enumerate(replay.cars)}
            spot = race._replace(width=chase.right - race.x)
            popup.dropdown(ui, spot, names, followed, self._follow, name="Follow")
        elif not self._caption:  # a demonstration is on a road that is only for its lesson
            widgets.button(ui, race, "Race it", partial(self._drive_against, receiving.race))
            widgets.button(ui, chase, "Chase it", partial(self._drive_against, receiving.chase))
        popup.menu_button(ui, save, "Save", self._save_menu)
        widgets.button(ui, close, "Close", self.close)
        hint_bar(ui, self._hints(ui), hints)

    def _hints(self, ui: Ui) -> list[Hint]:
        """The most needed first, since a narrow window leaves out the last."""
        move, choose, _ = menu_hints(ui)
        label, is_pad = self.app.input.label, self.app.device == "pad"
        on_timeline = ui.focused and ui.focused.name == "Timeline"
        hints = [(choose[0], "Play"), ("← →", "Seek")] if on_timeline else [move, choose]
        hints += [(label("camera"), "Camera"), (label("hud"), "Hide all")]
        if is_pad:
            return [*hints, ("Y", "Photo"), ("Pad ↓", "Buttons")]
        cars = [("C", "Next car")] * (len(self._replay.cars) > 1)
        more = [("T", "Telemetry"), ("G", "GIF"), (label("arrows"), "Wheel arrows")]
        return [*hints, ("P", "Photo"), ("M", "Video"), *cars, *more]

    def _drive_against(self, start: Callable[[App, Replay], object]) -> None:
        self.app.leave_screens(partial(start, self.app, self._replay))

    def _save_menu(self) -> list[MenuItem]:
        app, replay, show = self.app, self._replay, self.show
        return [
            MenuItem("Photo", partial(capture.take_photo, app, show), "P"),
            MenuItem("Video", partial(capture.ask_for_video, app, show), "M"),
            MenuItem(f"GIF of the last {capture.CLIP_SECONDS:g} s", self._save_clip, "G"),
            MenuItem("Save replay", partial(export_dialogs.ask_to_save, app, replay)),
            MenuItem(
                "Export CSV", partial(export_dialogs.ask_to_export, app, replay, show.followed)
            ),
            MenuItem(
                "Take its setup into the garage",
                partial(receiving.take_setup, app, replay.cars[show.followed].setup),
            ),
        ]

    def _save_clip(self) -> None:
        show = self.show
        export_dialogs.save_gif(self.app, self._replay, *capture.clip_span(show), show.followed)

    def _follow(self, index: int) -> None:
        self.show.followed = index % len(self._replay.cars)
        self.show.update(inf)

    @property
    def _camera(self) -> CameraChoice:
        return "free" if isinstance(self.show.camera, FreeCamera) else self.show.camera

    def _use_camera(self, choice: CameraChoice) -> None:
        self.show.camera = self._free_camera() if choice == "free" else choice
        self.show.update(inf)

    def _free_camera(self) -> FreeCamera:
        """The one in use, or a new one that takes over from the present view."""
        show = self.show
        if isinstance(show.camera, FreeCamera):
            return show.camera
        view = show.view(self.ui.bounds)
        if isinstance(view, Perspective):
            return FreeCamera.at(view.eye, show.own.frame)
        return FreeCamera(viewpoints.facing(view))

    def _toggle_telemetry(self) -> None:
        self.app.change_settings(hud="slim" if self.app.settings.hud == "full" else "full")

    def _obey_bare(self, name: str) -> bool:
        """With no timeline to take them, its keys and buttons come here."""
        playback = self.playback
        if name in ("left", "right"):
            way = 1 if name == "right" else -1
            playback.seek(playback.time + way * SEEK_SECONDS * playback.speed)
        elif name == "a":
            playback.toggle()
        return name in ("left", "right", "a")

    def on_key(self, symbol: int, modifiers: int) -> bool:
        if self._is_bare and symbol in _TIMELINE_KEYS:
            return self._obey_bare(_TIMELINE_KEYS[symbol])
        commands: dict[int, Callable[[], None]] = {
            key.P: partial(capture.take_photo, self.app, self.show),
            key.M: partial(capture.ask_for_video, self.app, self.show),
            key.G: self._save_clip,
            key.C: partial(self._follow, self.show.followed + 1),
            key.T: self._toggle_telemetry,
        }
        if is_shortcut(modifiers) or symbol not in commands:
            return False
        commands[symbol]()
        return True

    def on_pad_button(self, name: str) -> bool:
        if name == "y":
            capture.take_photo(self.app, self.show)
        return name == "y" or (self._is_bare and self._obey_bare(name))

    def on_action(self, action: Action) -> bool:
        scene = self.playback.scene
        if action == "camera":
            choices = list(CAMERAS)
            self._use_camera(choices[(choices.index(self._camera) + 1) % len(choices)])
        elif action == "hud":
            self._is_bare = not self._is_bare
        elif action == "arrows":
            scene.shows_arrows = not scene.shows_arrows
            if scene.shows_arrows and self._camera != "north":
                self._use_camera("turning")  # they lie flat, so they are read from above
            self.playback.camera.zoom(2 if scene.shows_arrows else -2)
        else:
            cameras = [] if self._camera in ("tv", "free") else [self.playback.camera]
            return change_view(self.app, scene, cameras, action)
        return True

    def on_back(self) -> None:
        if self._is_bare:
            self._is_bare = False
        else:
            self.close()

    def on_drag(self, pointer: Pointer) -> None:
        self.show.camera = camera_controls.dragged(self._free_camera(), pointer)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        if self._camera in ("tv", "free"):
            self.show.camera = self._free_camera().moved(closer=0.15 * steps)
        else:
            self.playback.camera.zoom(steps)
