"""Saving and restoring what an object remembers from one tick to the next."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

State = tuple[float, ...]


@mypyc_attr(serializable=True)
class Copyable:
    """The base of every class in the tick. Once compiled, others cannot be copied or pickled."""


class Stateful(Copyable):
    """Lists in REMEMBERS the numbers that carry over; the rest follow from its setup."""

    REMEMBERS: ClassVar[tuple[str, ...]]

    def save_state(self) -> State:
        return tuple([getattr(self, name) for name in self.REMEMBERS])

    def load_state(self, state: State) -> None:
        for name, value in zip(self.REMEMBERS, state, strict=True):
            setattr(self, name, value)
