"""What every tool is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from pymunk import Vec2d

from sandbox.editor.document import Document
from sandbox.editor.guides import Guide
from sandbox.editor.pointer import Pointer
from sandbox.editor.rows import Row


class Drag(NamedTuple):
    """What follows a press. Its previews become one undo step, or vanish on Escape."""

    label: str
    move: Callable[[Pointer], Sequence[Guide]]
    """Previews the edit for a pointer that has moved, and returns what to show meanwhile."""
    release: Callable[[], None] = lambda: None


class Tool:
    name: ClassVar[str]
    key: ClassVar[str]
    icon: ClassVar[str]
    """An SVG path of strokes, in a square of 24 with y down."""
    hints: ClassVar[tuple[tuple[str, str], ...]]
    """Pairs of a gesture or key, and what it does."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.marks: list[Vec2d] = []
        """The clicks so far, of work that takes several. Escape drops them."""

    def press(self, pointer: Pointer) -> Drag | None:
        raise NotImplementedError

    def double_click(self, pointer: Pointer) -> bool:
        """Say whether the second click was used. If not, it is an ordinary press."""
        return False

    def finish(self) -> None:
        """Enter was pressed."""

    def leave(self) -> None:
        """The user turned to something else: keep what can be kept of the marks."""
        self.marks = []

    def guides(self, pointer: Pointer) -> Sequence[Guide]:
        """What to show between drags."""
        return ()

    def options(self) -> Sequence[Row]:
        """The tool's own rows in the properties panel."""
        return ()

    def setter(self, option: str) -> Callable[[object], None]:
        return partial(setattr, self, option)
