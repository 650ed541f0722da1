"""What the driveline can push on."""

from abc import abstractmethod

from sandbox.core.stateful import Stateful


class Shaft(Stateful):
    """Something that turns: a wheel, or a differential with all that it drives."""

    spin: float
    mobility: float
    """The inverse of its effective inertia: the spin gained from a unit of impulse."""

    @abstractmethod
    def push(self, impulse: float) -> None:
        """Add an angular impulse."""
