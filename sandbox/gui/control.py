"""A place on the screen that answers to input, moving the focus, and typing a line of text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from pyglet.window import key

from sandbox.core.typefaces import is_writing, starts_from_right
from sandbox.gui.rect import Rect

Callback = Callable[[], object]
Identity = tuple[str, int]
"""A control's name, and how many of that name were declared before it."""


class Pointer(NamedTuple):
    x: float
    y: float
    dx: float = 0.0
    dy: float = 0.0
    button: int = 0
    modifiers: int = 0


@dataclass(slots=True)
class Scroll:
    """How far a scrolling area has been moved."""

    rect: Rect
    offset: float = 0.0

    def reveal(self, rect: Rect) -> None:
        margin = min(8.0, max(0.0, self.rect.height - rect.height) / 2)
        self.offset += max(0.0, rect.bottom + margin - self.rect.bottom)
        self.offset -= max(0.0, self.rect.y - rect.y + margin)


@dataclass(slots=True)
class Control:
    """Declared anew in each frame. Its name ties it to the focus and to a drag under way."""

    name: str
    rect: Rect
    activate: Callback | None = None
    """On Enter or a pad's A, and on a click unless there is a `press`."""
    adjust: Callable[[int], object] | None = None
    """On left (-1) and right (1)."""
    adjusts: tuple[bool, bool] = (True, True)
    """Whether it can go further left and right. Where it cannot, the focus moves on."""
    press: Callable[[Pointer], object] | None = None
    drag: Callable[[Pointer], object] | None = None
    release: Callable[[Pointer], object] | None = None
    wheel: Callable[[float], object] | None = None
    on_focus: Callback | None = None
    """When up or down brings the focus here from another row of the same list."""
    preferred: bool = False
    """Takes the focus when the screen opens."""
    tip: str = ""
    is_field: bool = False

    # Filled in by Ui.add
    identity: Identity = ("", 0)
    shown: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009 (immutable)
    scroll: Scroll | None = None
    hovered: bool = False
    focused: bool = False
    pressed: bool = False

    @property
    def focusable(self) -> bool:
        return bool(self.activate or self.adjust)


Direction = Literal["left", "right", "up", "down"]

_SIDEWAYS_COST = 4.0


def neighbor(start: Control, controls: Sequence[Control], direction: Direction) -> Control | None:
    """The nearest that way. A scrolling area is crossed to its end before it is left."""
    ranked = []
    for index, control in enumerate(controls):
        together = start.scroll is not None and control.scroll is start.scroll
        ahead, aside, off_center = _offsets(start.rect, control.rect, direction)
        if control is not start and ahead > -1 and (together or control.shown.height > 0):
            ranked.append((not together, ahead + aside * _SIDEWAYS_COST, off_center, index))
    if not ranked:
        return None
    found = controls[min(ranked)[-1]]
    if found.scroll is None or found.scroll is start.scroll:
        return found
    # A list is entered at its selected row.
    return next((c for c in controls if c.scroll is found.scroll and c.preferred), found)


def _offsets(start: Rect, end: Rect, direction: Direction) -> tuple[float, float, float]:
    """The gap in the direction, the gap across it, and how far the two are out of line."""
    gaps = {
        "left": start.x - end.right,
        "right": end.x - start.right,
        "up": start.y - end.bottom,
        "down": end.y - start.bottom,
    }
    if direction in ("left", "right"):
        return gaps[direction], max(0, gaps["up"], gaps["down"]), abs(end.y - start.y)
    return gaps[direction], max(0, gaps["left"], gaps["right"]), abs(end.x - start.x)


_MIRRORED = {
    key.MOTION_LEFT: key.MOTION_RIGHT,
    key.MOTION_RIGHT: key.MOTION_LEFT,
    key.MOTION_PREVIOUS_WORD: key.MOTION_NEXT_WORD,
    key.MOTION_NEXT_WORD: key.MOTION_PREVIOUS_WORD,
}


class TextEntry:
    """Starts with all its text selected, so that typing replaces it."""

    def __init__(
        self, owner: Identity, text: str, limit: int, commit: Callable[[str], object],
        on_enter: Callback | None,
    ) -> None:  # fmt: skip
        self.owner, self.text, self.original = owner, text, text
        self.commit, self.on_enter = commit, on_enter
        self.anchor, self.caret = 0, len(text)
        self.is_live = False
        """Whether every change is committed at once."""
        self._limit = limit

    @property
    def span(self) -> slice:
        return slice(min(self.anchor, self.caret), max(self.anchor, self.caret))

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def put_caret(self, index: int, select: bool) -> None:
        self.caret = max(0, min(index, len(self.text)))
        if not select:
            self.anchor = self.caret

    def insert(self, text: str) -> None:
        """In place of the selection."""
        before, after = self.text[: self.span.start], self.text[self.span.stop :]
        room = max(0, self._limit - len(before) - len(after))
        before += "".join(islice(filter(is_writing, text), room))
        self.text = before + after
        self.put_caret(len(before), select=False)
        if self.is_live:
            self.commit(self.text)

    def move(self, motion: int, select: bool) -> None:
        """Follow one of pyglet's text motions, which repeat while a key is held."""
        if starts_from_right(self.text):
            motion = _MIRRORED.get(motion, motion)
        selected = self.anchor != self.caret
        if motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            if not selected:
                self.put_caret(self.caret + (1 if motion == key.MOTION_DELETE else -1), select=True)
            self.insert("")
        elif selected and not select and motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            self.put_caret(self.span.start if motion == key.MOTION_LEFT else self.span.stop, False)
        elif (target := self._target(motion)) is not None:
            self.put_caret(target, select)

    def _target(self, motion: int) -> int | None:
        words = [word.start() for word in re.finditer(r"\w+", self.text)]
        end = len(self.text)
        return {
            key.MOTION_LEFT: self.caret - 1,
            key.MOTION_RIGHT: self.caret + 1,
            key.MOTION_PREVIOUS_WORD: max((at for at in words if at < self.caret), default=0),
            key.MOTION_NEXT_WORD: min((at for at in words if at > self.caret), default=end),
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_BEGINNING_OF_FILE: 0,
            key.MOTION_END_OF_LINE: end,
            key.MOTION_END_OF_FILE: end,
        }.get(motion)
