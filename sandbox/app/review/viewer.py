"""The replay viewer: any moment of a run, at any speed, with the instruments in step."""

from functools import partial
from math import inf

from sandbox.app.application import App, Screen
from sandbox.app.hud.instruments import Instruments
from sandbox.app.hud.layout import Layout, layout_for
from sandbox.app.hud.notices import draw_prompt
from sandbox.app.hud.readout import result_text
from sandbox.app.input.bindings import Action
from sandbox.app.receiving import race
from sandbox.app.review import export_dialogs
from sandbox.app.review.playback_view import PlaybackView
from sandbox.core import palette
from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.readable import clock_text
from sandbox.game.reel import ReplayPlayer
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Pointer
from sandbox.gui.hints import hint_bar, menu_hints
from sandbox.gui.rect import Column, Rect
from sandbox.gui.view import View
from sandbox.race.modes import MODE_NAMES, result_of
from sandbox.render.cars import draw_ghost
from sandbox.render.terrain import ground_color
from sandbox.render.track_picture import TrackPicture
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import Replay
from sandbox.track.compiled import Track

GRAPH_TICKS = 5 * TICK_RATE
READY_AHEAD = 300 * TICK_RATE
IDLE_TICKS, HURRIED_TICKS = 40, 600
"""Frames worked out in each update: while there is something to show, and while there is not."""
BAR_HEIGHT = 2 * theme.ROW + 3 * theme.GAP
GHOST_ZOOM = 8.0


class ReplayScreen(Screen):
    """Where the frames are not ready, or cannot be had on this version, it shows the ghost."""

    def __init__(self, app: App, replay: Replay, caption: tuple[str, str] | None = None) -> None:
        super().__init__(app)
        self.background = ground_color(replay.track)
        self.playback = PlaybackView(Track(replay.track), 0.0, replay.duration)
        self.playback.is_playing = True
        self._replay, self._caption = replay, caption
        self._replay_player = ReplayPlayer(replay)
        self._ghost, self._picture = Ghost(replay, whole_run=True), TrackPicture()
        self._instruments = Instruments(app, self.playback.scene)
        self._frames: list[Frame] = []
        self._replay_player.develop(1)
        self._show(inf)

    @property
    def is_animated(self) -> bool:
        return self.playback.is_playing

    def update(self, seconds: float) -> None:
        replay_player, playback = self._replay_player, self.playback
        ready = replay_player.length - playback.tick
        if ready < READY_AHEAD:
            replay_player.develop(IDLE_TICKS if ready > 0 else HURRIED_TICKS)
        if ready > 0 or replay_player.problem:
            playback.advance(seconds)
        self._show(seconds)

    def _show(self, seconds: float) -> None:
        tick = self.playback.tick
        self._frames = self._replay_player.frames(tick - GRAPH_TICKS, tick) * (
            tick < self._replay_player.length
        )
        if self._frames:
            self._scenery = self._replay_player.scenery_at(tick)
            self.playback.follow(self._scenery[0], self._frames, seconds)

    def draw(self, ui: Ui) -> None:
        bar, above = ui.bounds.cut_bottom(BAR_HEIGHT)
        layout = layout_for(above)
        if self._frames:
            car, props = self._scenery
            self.playback.scene.draw(ui.paint, above, car, self.playback.shown(self._frames), props)
            self._instruments.draw(ui, layout, car, self._frames)
        else:
            self._draw_ghost(ui, above)
        self._draw_card(ui, layout.timing)
        self._draw_bar(ui, bar)
        if self is self.app.top:
            self._draw_caption(ui, layout)

    def _draw_ghost(self, ui: Ui, rect: Rect) -> None:
        time = self.playback.time
        pose = self._ghost.pose_at(time)
        with ui.paint.world(View(rect, pose.x, pose.y, GHOST_ZOOM)):
            self._picture.draw(ui.paint, self.playback.scene.track)
            draw_ghost(ui.paint, self._ghost.car, pose, self._ghost.steer_at(time))

    def _draw_card(self, ui: Ui, rect: Rect) -> None:
        paint, replay, time = ui.paint, self._replay, self.playback.time
        ui.panel(rect, theme.GLASS)
        rows = Column(rect.inset(14, 10), gap=0)
        paint.label(replay.track.name, rows.take(20), theme.STRONG)
        kind = "Demonstration" if self._caption else MODE_NAMES[replay.mode]
        paint.label(f"{kind} · {replay.car.name}", rows.take(18), theme.CAPTION, palette.MUTED)
        clock = rows.take(34)
        paint.label(clock_text(time), clock, theme.TITLE)
        paint.label(
            f"of {clock_text(replay.duration)}", clock, theme.CAPTION, palette.MUTED, "right"
        )
        if self._caption:
            paint.label("The robot drives, with no assist.", rows.take(18), theme.CAPTION)
        else:
            paint.label(self._lap_text(time), rows.take(18), theme.CAPTION)
            paint.label(self._standing(), rows.take(18), theme.CAPTION, palette.MUTED)

    def _lap_text(self, time: float) -> str:
        replay = self._replay
        for number, lap in enumerate(replay.laps, 1):
            if time <= lap.start + lap.time or lap is replay.laps[-1]:
                result = result_text(result_of(lap, replay.mode), replay.mode)
                return f"Lap {number}: {'void' if lap.void else result}"
        return f"No lap finished · {result_text(replay.score, 'free')}"

    def _standing(self) -> str:
        if self._replay_player.problem:
            return "Does not verify"
        if self._replay.unranked:
            return f"No record: {self._replay.unranked}"
        return "Verified" if self._replay_player.is_verified else "Verifying…"

    def _draw_caption(self, ui: Ui, layout: Layout) -> None:
        caption = self._caption
        if not self._frames and self._replay_player.problem:
            why = (
                "From here it does not run as recorded: another version made it, or it was altered."
            )
            caption = "Only the ghost can be shown", why
        elif not self._frames:
            caption = (
                "Catching up",
                f"{self._replay_player.length / max(self.playback.tick, 1):.0%}",
            )
        if caption and not self.app.toasts.shown:
            draw_prompt(ui.paint, layout.prompt, *caption)

    def _draw_bar(self, ui: Ui, bar: Rect) -> None:
        app, replay = self.app, self._replay
        ui.paint.rect(bar, palette.PANEL)
        ui.block(bar)
        transport, rest = bar.inset(12, theme.GAP).rows(2)
        marks = [
            (lap.start + lap.time, palette.BAD if lap.void else palette.TEXT) for lap in replay.laps
        ]
        self.playback.draw_transport(ui, transport, 2.0, marks)
        actions: dict[str, Callback] = {
            "Race it": partial(app.leave_screens, partial(race, app, replay)),
            "Save replay": partial(export_dialogs.ask_to_save, app, replay),
            "Export CSV": partial(export_dialogs.ask_to_export, app, replay),
            "Close": self.close,
        }
        if self._caption:  # a demonstration, on a road that is only for its lesson
            del actions["Race it"]
        buttons, hints = rest.cut_right(108 * len(actions), theme.GAP)
        for rect, (label, action) in zip(
            buttons.columns(len(actions)), actions.items(), strict=True
        ):
            widgets.button(ui, rect, label, action)
        key = app.input.label
        views = [(key("arrows"), "Wheel arrows"), (key("grip_view"), "Tire view")]
        hint_bar(ui, [*_transport_hints(ui), *views], hints)

    def on_action(self, action: Action) -> bool:
        return self._instruments.on_action(action)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self.playback.scene.camera.zoom(steps)


def _transport_hints(ui: Ui) -> list[tuple[str, str]]:
    move, choose, back = menu_hints(ui)
    if ui.focused and ui.focused.name == "Timeline":
        return [(choose[0], "Play or pause"), ("← →", "Seek"), ("↓", "Buttons"), back]
    return [move, choose, back]
