"""Why did I spin? The moment the car was lost, what caused it, and a way to try again."""

from math import inf

from sandbox.app import viewpoints
from sandbox.app.application import App
from sandbox.app.hud.readout import in_speed_unit
from sandbox.app.menus.menu_page import ToggledScreen
from sandbox.app.play.drive import Drive
from sandbox.app.review.charts import Chart, charts_of, draw_chart
from sandbox.app.review.playback_view import PlaybackView
from sandbox.core import palette
from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import WHEEL_NAMES, Frame
from sandbox.core.maths import Pose
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import hint_bar, menu_hints
from sandbox.gui.rect import Column, Rect
from sandbox.gui.view import View
from sandbox.race.diagnosis import Cause
from sandbox.render.cars import LEGEND_SIZE, contact_points, draw_arrow_legend, draw_ghost
from sandbox.scenery.course import ground_color

HEADLINES: dict[Cause, str] = {
    "wall": "You hit a wall",
    "surface": "The surface changed",
    "handbrake": "Handbrake held too long",
    "brakes": "Braking in the turn",
    "throttle": "Too much throttle",
    "lifting off": "Lifting off in the turn",
    "out of lock": "Out of steering lock",
    "late counter-steer": "Late counter-steer",
}
LEAD_IN = 2.0
"""Seconds shown before the car was lost."""
GHOST_TICKS = TICK_RATE * 4 // 10
"""Between the outlines that show where the car goes next."""


class SpinScreen(ToggledScreen):
    toggled_by = "why"

    def __init__(self, app: App, drive: Drive) -> None:
        super().__init__(app)
        self._drive, run = drive, drive.run
        assert run.seat.spin is not None
        self.background = ground_color(run.track.spec)
        self._car, self._diagnosis = run.seat.spin.car, run.seat.spin.diagnosis
        lost_at = self._diagnosis.lost_at
        self._frames = [frame for frame in run.seat.spin.frames if frame.time >= lost_at - LEAD_IN]
        self._charts = charts_of(self._frames, lost_at)
        self.playback = PlaybackView(run.track, self._frames[0].time, self._frames[-1].time)
        viewpoints.set_up(self.playback.scene, self.playback.camera, app.settings)
        self.playback.speed = 0.25
        self.playback.seek(lost_at)
        self.playback.scene.shows_arrows = True
        self.playback.camera.mode = "north"
        self.playback.camera.zoom(5)
        self.update(inf)

    @property
    def _so_far(self) -> list[Frame]:
        return self._frames[: self.playback.tick - round(self.playback.start * TICK_RATE) + 1]

    @property
    def is_animated(self) -> bool:
        return self.playback.is_playing

    def update(self, seconds: float) -> None:
        self.playback.advance(seconds)
        self.playback.follow([(self._car, None, "")], [self._so_far], seconds)

    def draw(self, ui: Ui) -> None:
        body = ui.bounds.cut_bottom(theme.HINT_BAR)[1]
        side, left = body.cut_right(356)
        charts, world = left.cut_bottom(220)
        self._draw_world(ui, world)
        self._draw_verdict(ui, side)
        ui.paint.rect(charts, palette.BACKDROP)
        ui.block(charts)
        transport, plots = charts.inset(12, theme.GAP).cut_top(theme.ROW, theme.GAP)
        self.playback.draw_transport(ui, transport, 0.4, [(self._diagnosis.lost_at, palette.BAD)])
        for cell, chart in zip(plots.columns(2, theme.MARGIN), self._charts[:2], strict=True):
            self._draw_chart(ui, cell, chart)
        ui.paint.rect(ui.bounds.cut_bottom(theme.HINT_BAR)[0], palette.BACKDROP)
        hint_bar(ui, menu_hints(ui, "Drive on"))

    def _draw_world(self, ui: Ui, rect: Rect) -> None:
        paint, scene, frame = ui.paint, self.playback.scene, self.playback.cars[0].frame
        view = self.playback.camera.view(rect)
        assert isinstance(view, View)
        wheel = self._diagnosis.first_wheel
        with paint.clip(rect):
            scene.draw_view(paint, view, self.playback.cars)
            with paint.world(view):
                for later in self._frames[::-GHOST_TICKS]:
                    if later.time > frame.time + 0.3:
                        pose = Pose(later.x, later.y, later.heading)
                        draw_ghost(paint, self._car, pose, later.steer_angle)
                if frame.time >= self._diagnosis.let_go_at:
                    tire = contact_points(self._car.body, frame)[wheel]
                    paint.circle(tire.real, tire.imag, 0.9, palette.BAD, stroke=2.5 * paint.px)
        draw_arrow_legend(paint, rect.inset(12).place(*LEGEND_SIZE, 0, 0))

    def _draw_verdict(self, ui: Ui, rect: Rect) -> None:
        paint, diagnosis = ui.paint, self._diagnosis
        paint.rect(rect, palette.PANEL)
        ui.block(rect)
        buttons, text = rect.inset(theme.MARGIN).cut_bottom(2 * (theme.ROW + theme.GAP), theme.GAP)
        rows = Column(text, gap=4)
        paint.label("Why did I spin?", rows.take(18), theme.LABEL, palette.MUTED)
        paint.label(HEADLINES[diagnosis.cause], rows.take(28), theme.HEADING, palette.ACCENT)
        evidence = in_speed_unit(diagnosis.evidence, self.app.speed_unit)
        rows.take(paint.paragraph(evidence, rows.rest), gap=theme.PAD)
        for title, color, words in (
            ("First to let go", palette.WHEEL_COLORS[diagnosis.first_wheel], self._tire_text()),
            ("Next time", palette.GOOD, diagnosis.advice),
        ):
            paint.label(title, rows.take(18), theme.LABEL, color)
            rows.take(paint.paragraph(words, rows.rest), gap=theme.PAD)
        self._draw_chart(ui, rows.rest.cut_top(min(rows.rest.height, 170))[0], self._charts.pedals)
        retry, leave = buttons.rows(2)
        widgets.button(ui, retry, "Retry from just before", self._retry, primary=True)
        widgets.button(ui, leave, "Drive on", self.close)

    def _tire_text(self) -> str:
        diagnosis, last = self._diagnosis, self._frames[-1]
        is_left = WHEEL_NAMES[diagnosis.first_wheel] == "rl"
        place = "inside" if is_left == (last.drift_angle < 0) else "outside"
        return (
            f"The rear {'left' if is_left else 'right'} tire (ringed), on the {place} of the turn. "
            f"It passed peak grip {last.time - diagnosis.let_go_at:.1f} s before the spin."
        )

    def _draw_chart(self, ui: Ui, rect: Rect, chart: Chart) -> None:
        zero, playback = self._diagnosis.lost_at, self.playback
        draw_chart(ui, rect, chart, playback.time - zero, lambda t: playback.scrub(zero + t))

    def _retry(self) -> None:
        self._drive.run.retry_spin()
        self._drive.wait_for_player("Ready when you are", self._diagnosis.advice)
        self.close()

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self.playback.camera.zoom(steps)
