"""The shader programs of the view in perspective, what they share, and triangles to draw."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from arcade import gl

from sandbox.render.meshes.decals import DECAL
from sandbox.render.meshes.mesh import BRIGHTEST, SUN, Finish, Vertices
from sandbox.track.arrays import Floats

LIGHT_MAP_UNIT, SHADOW_MAP_UNIT = 1, 2
_OUTLOOK_BINDING = 1
"""Arcade's own drawing uses 0."""
_SWITCHES = ("LIGHT_MAP", "SHADOW_MAP", "CUTAWAY", "HEADLIGHTS", "BY_VERTEX", "SINKS", "POSED")
_SHADERS = Path(__file__).with_name("shaders")

OUTLOOK = np.dtype([
    *((name, "f4", (4, 4)) for name in ("to_clip", "to_light_map", "to_shadow_map")),
    *((name, "f4", 4) for name in ("eye", "haze", "sun_color", "shade_color", "limits", "hole")),
    *((name, "f4", (8, 4)) for name in ("noses", "beams")),
])  # fmt: skip
"""The block of that name in common.glsl. Matrices are stored by columns."""

BLEND = gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE
ADD = gl.SRC_ALPHA, gl.ONE, gl.ZERO, gl.ONE
"""Both leave the picture opaque."""


@cache
def program(context: gl.Context, name: str, **switches: int) -> Any:
    """From shaders/NAME.glsl, which holds both stages. Switches that are not given are 0."""
    constants = {
        **dict.fromkeys(_SWITCHES, 0),
        **{switch.upper(): int(value) for switch, value in switches.items()},
        **{finish.name: finish.value for finish in Finish},
        "BRIGHTEST": BRIGHTEST,
        "SUN": f"vec3{tuple(SUN.tolist())}",
    }
    source = "".join(f"#define {key} {value}\n" for key, value in constants.items())
    source += "".join((_SHADERS / f"{each}.glsl").read_text("utf-8") for each in ("common", name))
    compiled = context.program(
        vertex_shader=f"#version 330\n#define VERTEX\n{source}",
        fragment_shader=f"#version 330\n{source}",
    )
    compiled.set_uniform_safe("Outlook", _OUTLOOK_BINDING)
    compiled.set_uniform_safe("light_map", LIGHT_MAP_UNIT)
    compiled.set_uniform_safe("shadow_map", SHADOW_MAP_UNIT)
    return compiled


def share_outlook(context: gl.Context, outlook: Vertices) -> None:
    """With every program, until the next call."""
    buffer = _outlook_buffer(context)
    buffer.orphan()
    buffer.write(outlook.tobytes())
    buffer.bind_to_uniform_block(_OUTLOOK_BINDING)


@cache
def _outlook_buffer(context: gl.Context) -> Any:
    return context.buffer(reserve=OUTLOOK.itemsize, usage="stream")


def by_columns(matrices: Floats) -> list[float]:
    """One matrix or several, as a uniform takes them."""
    return list(matrices.swapaxes(-1, -2).ravel().tolist())


class Triangles:
    """Vertices on the graphics card. The fields of their type are the shaders' inputs."""

    def __init__(self, context: gl.Context, vertices: Vertices) -> None:
        self._context = context
        self._buffer: Any = None
        self.replace(vertices)

    def replace(self, vertices: Vertices) -> None:
        self.count = len(vertices)
        if self.count and self._buffer:
            self._buffer.orphan(vertices.nbytes)
            self._buffer.write(vertices.tobytes())
        elif self.count:
            fields = {name: kind for name, (kind, *_) in (vertices.dtype.fields or {}).items()}
            formats = " ".join(f"{kind.shape[0]}f{kind.base.itemsize}" for kind in fields.values())
            self._buffer = self._context.buffer(data=vertices.tobytes())
            self._geometry = self._context.geometry(
                [gl.BufferDescription(self._buffer, formats, list(fields))]
            )

    def draw(self, shader: Any, run: slice = slice(None)) -> None:
        first, stop, _ = run.indices(self.count)
        if stop > first:
            self._geometry.render(shader, mode=gl.TRIANGLES, first=first, vertices=stop - first)


def prepare(context: gl.Context, shader: Any) -> None:
    """Draws nothing with it. A driver compiles a program on its first use, which would stall."""
    _nothing(context).draw(shader)


@cache
def _nothing(context: gl.Context) -> Triangles:
    return Triangles(context, np.zeros(3, DECAL))
