"""A place on the screen that answers to the mouse, the keyboard or a pad."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sandbox.app.ui.rect import Rect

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
