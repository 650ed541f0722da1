"""The widgets for a setup's field and for the bays, shared with the quick panel."""

from functools import partial

from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.rect import Rect
from sandbox.core import palette
from sandbox.core.maths import lerp, ramp
from sandbox.lab.garage.bays import Bays
from sandbox.lab.garage.dials import Dial
from sandbox.lab.garage.draft import Draft

_RAIL_INSET = 10


def draw_slider(ui: Ui, rect: Rect, draft: Draft, dial: Dial, value: float) -> None:
    """A notch marks the saved value, once the knob has left it."""
    field = dial.field
    saved = field.value(draft.saved)
    if isinstance(saved, float) and saved != value:
        rail = rect.inset(_RAIL_INSET, 0)
        x = lerp(rail.x, rail.right, ramp(saved, field.low, field.high))
        ui.paint.rect(Rect(x - 1, rail.center_y - 6, 2, 12), palette.MUTED)
    widgets.slider(
        ui, rect, value, field.low, field.high,
        lambda new: draft.preview(field, dial.within_reach(new)),
        step=dial.step, on_done=draft.commit, name=f"{field.path} slider",
    )  # fmt: skip


def draw_choices(ui: Ui, rect: Rect, draft: Draft, dial: Dial) -> None:
    field = dial.field
    options = {choice: choice for choice in field.choices}
    current = str(field.value(draft.car))
    widgets.choice(ui, rect, options, current, partial(draft.set, field), name=field.path)


def draw_bays(ui: Ui, rect: Rect, bays: Bays) -> None:
    tip = ", ".join(f"{bay} is {title_of(draft)}" for bay, draft in bays.drafts.items())
    options = {bay: bay for bay in bays.drafts}
    widgets.choice(ui, rect, options, bays.bay, lambda _: bays.swap(), tip=f"{tip}.", name="bays")


def title_of(draft: Draft) -> str:
    return draft.car.name + " (unsaved)" * draft.modified
