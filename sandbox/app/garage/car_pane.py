"""The garage's Car tab: the car in 3D, and its main figures."""

from functools import partial

from sandbox.app.application import App
from sandbox.app.garage.figure_forms import ask_for_car
from sandbox.app.garage.garage_state import GarageState
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.rect import Rect
from sandbox.lab.garage.curves import curves_of
from sandbox.lab.garage.field_units import FieldUnits
from sandbox.render.showroom import Showroom
from sandbox.vehicle.setup import CarSetup

_TURN_PER_UNIT = 0.012
_SYSTEMS = {"metric": "Metric", "us": "US"}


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


def draw_car_pane(app: App, ui: Ui, rect: Rect, turntable: Turntable) -> None:
    garage = app.shared(GarageState)
    car = garage.slots.draft.car
    tools, rest = rect.cut_bottom(theme.ROW, theme.GAP)
    verdict, rest = rest.cut_bottom(2 * theme.CAPTION.line_height)
    figures, picture = rest.cut_bottom(theme.HEADING.line_height, 4)
    turntable.draw(ui, picture, garage.slots.draft.committed)
    ui.paint.label(_figures(car, garage.units), figures, theme.STRONG)
    ui.paint.paragraph(curves_of(car).balance.verdict, verdict, theme.CAPTION, palette.MUTED)
    widgets.button(
        ui, tools.cut_left(150)[0], "Add your own car", partial(ask_for_car, app),
        tip="Make a setup from a real car's weight, power and tire size.",
    )  # fmt: skip
    widgets.choice(
        ui, tools.cut_right(140)[0], _SYSTEMS, app.settings.units,
        lambda system: app.change_settings(units=system), name="units",
    )  # fmt: skip


def _figures(car: CarSetup, units: FieldUnits) -> str:
    curves, front = curves_of(car), round(100 * car.body.front_weight)
    amounts = {"kg": car.body.mass, "kW": max(curves.power.y), "N m": max(curves.torque.y)}
    words = (f"{amount * units.factor(u):,.0f} {units.unit(u)}" for u, amount in amounts.items())
    return "  ·  ".join((*words, car.drivetrain.layout.upper(), f"{front}:{100 - front}"))
