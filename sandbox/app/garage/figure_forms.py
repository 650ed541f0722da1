"""Forms for what an owner knows: a whole car, its tires, or a spring."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from sandbox.app.application import App
from sandbox.app.garage.garage_state import GarageState
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS
from sandbox.gui import text_fields, theme
from sandbox.gui.context import Ui
from sandbox.gui.dialogs import Dialog
from sandbox.gui.popup import dropdown
from sandbox.gui.rect import Column, Rect
from sandbox.lab.fields import with_values
from sandbox.lab.garage.slots import EditedSetup
from sandbox.lab.own_car.estimate import USUAL_MOTION_RATIO, estimate_car, wheel_rate, with_tires
from sandbox.lab.own_car.figures import Figures, read_figures
from sandbox.lab.own_car.tire_sizes import COMPOUNDS

_COLUMN_WIDTH = 360
_LABEL_WIDTH = 116
_LINE = 30
_NOTE_HEIGHT = 3 * theme.CAPTION.line_height


class Question(NamedTuple):
    key: str
    """Its name in `Figures`."""
    label: str
    example: str = ""
    options: Mapping[str, str] | None = None
    is_needed: bool = False


_COMPOUNDS = {name: name.capitalize().replace("tw", " treadwear") for name in COMPOUNDS}
_LAYOUTS = {"rwd": "Rear wheels", "fwd": "Front wheels", "awd": "All wheels"}
_TIRES = Question("tires", "Tires", "215/45R17", is_needed=True)
_REAR_TIRES = Question("rear_tires", "Rear tires", "the same")
_MOTION_RATIO = Question("motion_ratio", "Motion ratio", f"{USUAL_MOTION_RATIO:g}")
_CAR = (
    (
        Question("name", "Name", "My coupe", is_needed=True),
        Question("mass", "Weight", "2700 lb or 1225 kg", is_needed=True),
        Question("power", "Power", "205 hp, 208 PS or 153 kW", is_needed=True),
        _TIRES,
        _REAR_TIRES,
        Question("compound", "Compound", options={"": "Estimate it", **_COMPOUNDS}),
        Question("layout", "Drive", options=_LAYOUTS),
        Question("turbo", "Turbo", options={"": "No", "yes": "Yes"}),
        Question("torque", "Torque", "156 lb-ft @ 6400"),
    ),
    (
        Question("redline", "Redline", "7400 rpm"),
        Question("gears", "Gears", "3.6, 2.2, 1.5, 1.2, 1"),
        Question("final_drive", "Final drive", "4.1"),
        Question("front_weight", "Front weight", "53 %"),
        Question("wheelbase", "Wheelbase", "101.2 in or 2570 mm"),
        Question("springs", "Front springs", "8 kg/mm or 450 lb/in"),
        Question("rear_springs", "Rear springs", "6 kg/mm or 340 lb/in"),
        _MOTION_RATIO,
    ),
)
_STORED_UNITS = {"mass": "kg", "power": "kW", "torque": "N m", "wheelbase": "m", "springs": "N/m"}
_ABOUT_SPRINGS = (
    "Give a spring's own rate. Its motion ratio is its travel over the wheel's: about 0.95 for a "
    "strut, 0.7 for wishbones, and 1 if the rate is already at the wheel."
)


class _Form(Dialog):
    """It stays open, with the reason, until `on_done` takes the figures."""

    def __init__(
        self, app: App, title: str, columns: Sequence[Sequence[Question]], note: str,
        texts: dict[str, str], on_done: Callable[[dict[str, Any]], object],
    ) -> None:  # fmt: skip
        super().__init__(app)
        self._title, self._columns, self._note = title, columns, note
        self._texts, self._on_done = texts, on_done
        self._questions = {each.key: each for column in columns for each in column}
        self._problem = ""
        self._is_new = True

    def draw(self, ui: Ui) -> None:
        count, buttons = len(self._columns), {"OK": self._done, "Cancel": self.close}
        width = count * _COLUMN_WIDTH + (count - 1) * theme.MARGIN
        height = len(self._columns[0]) * (_LINE + 6) + _NOTE_HEIGHT
        note, rest = self.frame(self._title, width, height, buttons).cut_bottom(_NOTE_HEIGHT)
        for rect, questions in zip(rest.columns(count, theme.MARGIN), self._columns, strict=True):
            column = Column(rect, gap=6)
            for question in questions:
                self._draw_question(ui, column.take(_LINE), question)
        ink = palette.BAD if self._problem else palette.MUTED
        ui.paint.paragraph(self._problem or self._note, note, theme.CAPTION, ink)

    def _draw_question(self, ui: Ui, rect: Rect, question: Question) -> None:
        label, box = rect.cut_left(_LABEL_WIDTH)
        text, store = self._texts.get(question.key, ""), partial(self._store, question.key)
        style, ink = (
            (theme.STRONG, palette.TEXT) if question.is_needed else (theme.BODY, palette.MUTED)
        )
        ui.paint.label(question.label, label, style, ink)
        if question.options:
            dropdown(ui, box, question.options, text, store, name=question.key)
            return
        text_fields.text_field(
            ui, box, text, store, name=question.key, placeholder=question.example,
            on_enter=self._done, typing=self._is_new,
        )  # fmt: skip
        self._is_new = False

    def _store(self, key: str, text: str) -> None:
        self._texts[key], self._problem = text, ""

    def _done(self) -> None:
        questions = self._questions
        texts = {key: self._texts.get(key, "") for key in questions}
        needed = [key for key, question in questions.items() if question.is_needed]
        try:
            self._on_done(read_figures(texts, lambda key: questions[key].label, needed))
        except SandboxError as error:
            self._problem = str(error)
        else:
            self.close()


def ask_for_car(app: App) -> None:
    """The form keeps its answers, so that one figure can be put right."""
    garage = app.shared(GarageState)

    def make(figures: dict[str, Any]) -> None:
        car = estimate_car(Figures(**figures))
        garage.open(EditedSetup(car, CARS.add(car)))
        for key, stored in _STORED_UNITS.items():
            garage.units.follow(stored, garage.owners_figures.get(key, "").partition("@")[0])
        app.toast(f"Saved {car.name} among your cars. ≈ marks what was estimated.", "good")

    note = f"Only the first four are needed, and the rest is estimated.\n{_ABOUT_SPRINGS}"
    garage.owners_figures.setdefault("layout", "rwd")
    app.push(_Form(app, "Your own car", _CAR, note, garage.owners_figures, make))


def ask_for_tires(app: App, draft: EditedSetup) -> None:
    def fit(figures: dict[str, Any]) -> None:
        front, rear = figures["tires"], figures.get("rear_tires", figures["tires"])
        draft.apply("Tires", with_tires(draft.committed, front, rear, figures["compound"]))

    questions = _TIRES, _REAR_TIRES, Question("compound", "Compound", options=_COMPOUNDS)
    note = "This sets the wheel's radius, and estimates the tires' grip, stiffness and heat."
    app.push(_Form(app, "Choose tires", [questions], note, {"compound": "summer"}, fit))


def ask_for_spring(app: App, draft: EditedSetup, axle: str) -> None:
    def fit(figures: dict[str, Any]) -> None:
        rate = wheel_rate(figures["springs"], figures.get("motion_ratio"))
        values = {f"suspension.{axle}.spring_rate": rate}
        draft.apply(f"{axle.capitalize()} spring", with_values(draft.committed, values))

    questions = (
        Question("springs", "Spring rate", "8 kg/mm or 450 lb/in", is_needed=True),
        _MOTION_RATIO,
    )
    app.push(_Form(app, f"Choose the {axle} springs", [questions], _ABOUT_SPRINGS, {}, fit))
