"""Track cards are in `codes`."""

from sandbox.formats.codes import write_card

__all__ = ["write_card"]
