"""A car in 3D that the mouse can turn."""

from sandbox.app.application import App
from sandbox.core import palette
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.rect import Rect
from sandbox.render.showroom import Showroom
from sandbox.vehicle.setup import CarSetup

_TURN_PER_UNIT = 0.012


class Turntable:
    """It stands still unless it is dragged, and its picture is kept: drawing it is slow."""

    def __init__(self, _app: App) -> None:
        self._showroom, self._turn = Showroom(), 0.0
        self._picture: RenderTarget | None = None
        self._shown: object = None

    def draw(self, ui: Ui, rect: Rect, car: CarSetup) -> None:
        ui.add(Control("turntable", rect, press=lambda _: None, drag=self._drag))
        paint = ui.paint
        if not paint.visible:
            return
        size = round(rect.width * paint.scale), round(rect.height * paint.scale)
        if self._picture is None or self._picture.texture.size != size:
            self._picture = RenderTarget(paint.context, size)
        if self._shown != (car, self._turn, size):
            self._shown = car, self._turn, size
            with paint.offscreen(self._picture, 1.0):
                self._showroom.draw(
                    paint, Rect(0, 0, *size), car, self._turn, background=palette.PANEL
                )
        paint.picture(self._picture.texture, rect)

    def _drag(self, pointer: Pointer) -> None:
        self._turn += _TURN_PER_UNIT * pointer.dx
