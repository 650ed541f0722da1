"""A line of text while it is being typed."""

import re
from collections.abc import Callable
from itertools import islice

from pyglet.window import key

from sandbox.app.ui.control import Callback, Identity


class Entry:
    """Starts with all its text selected, so that typing replaces it."""

    def __init__(
        self, owner: Identity, text: str, limit: int, commit: Callable[[str], object],
        on_enter: Callback | None,
    ) -> None:  # fmt: skip
        self.owner, self.text, self.original = owner, text, text
        self.commit, self.on_enter = commit, on_enter
        self.anchor, self.caret = 0, len(text)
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
        before += "".join(islice(filter(str.isprintable, text), room))
        self.text = before + after
        self.put_caret(len(before), select=False)

    def move(self, motion: int, select: bool) -> None:
        """Follow one of pyglet's text motions, which repeat while a key is held."""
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
