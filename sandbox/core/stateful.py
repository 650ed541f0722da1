"""Saving and restoring what an object remembers from one tick to the next."""

from typing import ClassVar

State = tuple[float, ...]


class Stateful:
    """Lists in REMEMBERS the numbers that carry over; the rest follow from its setup."""

    REMEMBERS: ClassVar[tuple[str, ...]]

    def save_state(self) -> State:
        return tuple([getattr(self, name) for name in self.REMEMBERS])

    def load_state(self, state: State) -> None:
        for name, value in zip(self.REMEMBERS, state, strict=True):
            setattr(self, name, value)
