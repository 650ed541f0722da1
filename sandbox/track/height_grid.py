"""A piece of real land, as a track's file holds it."""

from typing import Annotated

from pydantic import Field, field_validator

from sandbox.core.schema import Spec, quantity

MAX_GRIDS = 4
MAX_GRID_SIDE = 300

_HEIGHTS = r"^ *-?[0-9]{1,4}(\.[0-9]{1,3})?( +-?[0-9]{1,4}(\.[0-9]{1,3})?)* *$"
_Row = Annotated[str, Field(max_length=10 * MAX_GRID_SIDE, pattern=_HEIGHTS)]


class HeightGrid(Spec):
    """Heights on a square grid. Near a road, the land gives way to the road's own heights."""

    x: float = quantity(..., -200_000, 200_000, "m", "Of the first height in each row.")
    y: float = quantity(..., -200_000, 200_000, "m", "Of the last row.")
    spacing: float = quantity(..., 0.01, 50_000, "m", "Between two heights.")
    z_scale: float = quantity(1.0, 0.0001, 1000, "", "Multiplies the heights.")
    rows: tuple[_Row, ...] = Field(
        min_length=2,
        max_length=MAX_GRID_SIDE,
        description="From north to south. Each is a text of heights in meters, from west to east.",
    )

    @field_validator("rows")
    @classmethod
    def _make_a_rectangle(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        counts = [len(row.split()) for row in rows]
        if not 2 <= counts[0] <= MAX_GRID_SIDE:
            raise ValueError(f"a row needs from 2 to {MAX_GRID_SIDE} heights, not {counts[0]}")
        for number, count in enumerate(counts, 1):
            if count != counts[0]:
                raise ValueError(f"row {number} has {count} heights, but the first has {counts[0]}")
        return rows
