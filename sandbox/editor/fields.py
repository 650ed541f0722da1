"""Makes the panel's rows for the fields of a track and of its parts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sandbox.core.schema import Spec
from sandbox.editor.document import Document
from sandbox.editor.nodes import limits
from sandbox.editor.rows import Choice, Number, Text, Toggle
from sandbox.formats.validation import limit
from sandbox.track.spec import TrackSpec

MIXED = "mixed"


class Fields:
    """The fields of some items of one kind, which are read and set together."""

    def __init__(
        self, document: Document, items: Sequence[Spec], changed: Callable[..., TrackSpec]
    ) -> None:
        """`changed` gives the track with new values in those items."""
        self._document, self._items, self._changed = document, items, changed

    def value(self, field: str) -> Any:
        values = {getattr(item, field) for item in self._items}
        return values.pop() if len(values) == 1 else MIXED

    def set(self, field: str, value: Any, **others: Any) -> None:
        label = field.removesuffix("_deg").replace("_", " ")
        self._document.apply(f"Change {label}", spec=self._changed(**{field: value}, **others))

    def choice(self, label: str, field: str, options: dict[Any, str]) -> Choice:
        value = self.value(field)
        shown = options | ({MIXED: "Mixed"} if value == MIXED else {})
        return Choice(
            label, value, shown, lambda new: None if new == MIXED else self.set(field, new)
        )

    def toggle(self, label: str, field: str) -> Toggle:
        return Toggle(label, self.value(field) is True, partial(self.set, field))

    def text(self, field: str, if_empty: str = "") -> Text:
        longest = limit(type(self._items[0]).model_fields[field], "max_length")
        value = self.value(field)
        return Text(
            field.capitalize(), value, longest, lambda new: self.set(field, new.strip() or if_empty)
        )

    def number(
        self, label: str, field: str, unit: str = "m", unset: str = "", **others: Any
    ) -> Number:
        """With `unset`, the field may be emptied, and then shows that text."""
        value, change = self.value(field), partial(self.set, field, **others)
        shown, placeholder = (None, MIXED) if value == MIXED else (value, unset)
        clear = partial(change, None) if unset else None
        allowed = limits(type(self._items[0]), field)
        return Number(label, shown, unit, allowed, change, clear, placeholder)
