"""What every reader refuses before it does any slow work."""

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE

MAX_SOURCE_POINTS = 250_000
MAX_SOURCE_BYTES = 64 * MEGABYTE


def check_count(count: int, limit: int = MAX_SOURCE_POINTS, things: str = "points") -> None:
    if count > limit:
        raise SandboxError(f"it has more than the limit of {limit:,} {things}")
