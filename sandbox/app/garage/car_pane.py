"""The garage's Car tab: the car in 3D, and its main figures."""

from functools import partial

from sandbox.app.application import App
from sandbox.app.garage.figure_forms import ask_for_car
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.turntable import Turntable
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.lab.garage.curves import curves_of
from sandbox.lab.garage.field_units import FieldUnits
from sandbox.vehicle.setup import CarSetup

_SYSTEMS = {"metric": "Metric", "us": "US"}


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
