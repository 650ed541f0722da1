"""Short-lived lines that say what just happened, and the prompt that says what to do."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from sandbox.app.hud.layout import HUD_GLASS
from sandbox.app.hud.readout import in_speed_unit
from sandbox.app.settings import SpeedUnit
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.hints import Hint, hint_bar, keycap_width
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import paragraph_height, text_width
from sandbox.modes.mode import Mode
from sandbox.race.events import (
    Announcement,
    ComboEnded,
    Event,
    Lap,
    LapVoided,
    Penalty,
    TargetScored,
    Transition,
)

SECONDS = 3.0
ROWS = 2
TONES = {"plain": palette.TEXT, "good": palette.ACCENT, "bad": palette.BAD}

Prompt = tuple[str, str]
"""A title, and a line or two."""


@dataclass(slots=True)
class _Notice:
    topic: object
    text: str
    color: Color
    seconds_left: float


class Notices:
    def __init__(self) -> None:
        self._shown: deque[_Notice] = deque(maxlen=ROWS)

    def say(
        self, text: str, color: Color = palette.TEXT, topic: object = None, seconds: float = SECONDS
    ) -> None:
        """A notice takes the place of an earlier one on its topic."""
        others = [notice for notice in self._shown if notice.topic != topic]
        self._shown = deque([*others, _Notice(topic, text, color, seconds)], ROWS)

    def clear(self) -> None:
        self._shown.clear()

    def announce(self, event: Event, mode: Mode, is_best: bool, unit: SpeedUnit) -> None:
        match event:
            case TargetScored(label=label, points=points, worth=worth, remark=remark):
                text = f"{label}: {points:.1f} of {worth:.0f}, {in_speed_unit(remark, unit)}"
                self.say(text, share_color(event.share), TargetScored)
            case Announcement(text, tone):
                self.say(text, TONES[tone])
            case Penalty(seconds, reason):
                self.say(f"+{seconds:g} s: {reason}", palette.BAD, Penalty)
            case LapVoided(reason):
                self.say(f"Lap void: {reason}", palette.BAD, Lap)
            case Lap(void=None):
                result = mode.text(mode.result_of(event))
                color = palette.GOOD if is_best else palette.TEXT
                self.say(f"{'New best lap' if is_best else 'Lap'}: {result}", color, Lap)
            case Transition(multiplier) if mode.counts_combos:
                self.say(f"Transition ×{multiplier:.1f}", palette.ACCENT, ComboEnded)
            case ComboEnded(points, reason, banked=False) if mode.counts_combos:
                self.say(f"Lost {points:,.0f}: {reason}", palette.BAD, ComboEnded)
            case ComboEnded(points, reason) if mode.counts_combos:
                verb = "Best combo" if is_best else "Banked"
                self.say(f"{verb} {points:,.0f}: {reason}", palette.GOOD, ComboEnded)

    def update(self, seconds: float) -> None:
        for notice in self._shown:
            notice.seconds_left -= seconds
        self._shown = deque((each for each in self._shown if each.seconds_left > 0), ROWS)

    def draw(self, paint: Painter, rect: Rect, across: float) -> None:
        """`across` is 0 to line them up on the left, and 0.5 in the middle."""
        for row, notice in zip(rect.rows(ROWS, 4), self._shown, strict=False):
            width = min(text_width(notice.text, theme.STRONG) + 30, row.width)
            pill = row.place(width, row.height, across)
            paint.rect(pill, HUD_GLASS, row.height / 2)
            paint.label(notice.text, pill.inset(14, 0), theme.STRONG, notice.color, "center")


def draw_prompt(paint: Painter, rect: Rect, title: str, text: str) -> None:
    """A card that stands on the bottom of the rectangle."""
    needed = paragraph_height(text, theme.BODY, rect.width - 2 * theme.PAD) + 42
    card = rect.cut_bottom(min(needed, rect.height))[0]
    paint.rect(card, HUD_GLASS, theme.PANEL_RADIUS)
    heading, body = card.inset(theme.PAD, 10).cut_top(22)
    paint.label(title, heading, theme.STRONG, palette.ACCENT, "center")
    paint.paragraph(text, body, theme.BODY, align="center")


def draw_keys(ui: Ui, rect: Rect, hints: Sequence[Hint]) -> None:
    """As many as fit, on a plate no wider than they are."""
    widths = (
        keycap_width(key) + text_width(what, theme.CAPTION) + 23 for key, what in hints if key
    )
    fitting = [width for width in accumulate(widths) if width <= rect.width]
    if fitting:
        plate = rect.place(fitting[-1], rect.height)
        ui.paint.backdrop(plate, HUD_GLASS, theme.RADIUS)
        hint_bar(ui, hints, plate.inset(6, 0))


def draw_countdown(paint: Painter, rect: Rect, count: int) -> None:
    paint.circle(*rect.center, rect.width / 2, HUD_GLASS)
    paint.circle(*rect.center, rect.width / 2, palette.ACCENT, stroke=3)
    paint.label(str(count), rect, theme.DISPLAY, palette.ACCENT, "center")


def share_color(share: float) -> Color:
    """For the share of a target's points that was earned."""
    return palette.GOOD if share >= 0.75 else palette.ACCENT if share >= 0.45 else palette.BAD
