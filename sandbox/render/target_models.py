"""What a driver aims at, in perspective: paint on the road, a low glow over it, and tags."""

from collections.abc import Iterator
from math import tau
from typing import NamedTuple

import numpy as np
from arcade import gl

from sandbox.core import palette
from sandbox.core.palette import Color, fade
from sandbox.gui.painter import Painter
from sandbox.render.meshes import decals
from sandbox.render.meshes.mesh import Vertices, quads, raised, vertex_places
from sandbox.render.meshes.relief import Relief
from sandbox.render.perspective import Perspective
from sandbox.render.programs import Triangles
from sandbox.render.targets import CHEVRON, Scored, draw_tag, scored_color
from sandbox.track.arrays import Vectors, as_vectors, distances_along, evenly_along
from sandbox.track.compiled import Track
from sandbox.track.gymkhana import CIRCLE_RADIUS, box_corners, direction, gate_posts, turn_of
from sandbox.track.spec import Gate

_CIRCLE = np.exp(1j * np.append(np.linspace(0, tau, 28, endpoint=False), 0))
_GLOW_HEIGHT = 1.1
_TAG_HEIGHT, _TAGGED = 2.6, (14.0, 110.0)
"""Tags show between these distances. Nearer, they would be in the way."""


class _Target(NamedTuple):
    paint: Vertices
    tag: str
    at: tuple[float, float, float]
    color: Color


class TargetModels:
    def __init__(self, context: gl.Context, track: Track, relief: Relief) -> None:
        self._track, self._relief = track, relief
        self.triangles = Triangles(context, decals.NO_DECALS)
        self._scored: Scored | None = None
        self._targets: dict[tuple[str, int, float | None], _Target] = {}

    def follow(self, scored: Scored) -> None:
        if scored == self._scored:
            return
        self._scored, spec = dict(scored), self._track.spec
        course = spec.gymkhana
        counts = {"zone": len(spec.zones), "clip": len(spec.clips)}
        counts |= {"gate": len(course.gates), "stop": int(bool(course.stop))} if course else {}
        keys = [
            (kind, n, scored.get((kind, n))) for kind, count in counts.items() for n in range(count)
        ]
        self._targets = {key: self._targets.get(key) or self._build(*key) for key in keys}
        self.triangles.replace(decals.all_of(each.paint for each in self._targets.values()))

    def draw_tags(self, paint: Painter, view: Perspective) -> None:
        """Of a gymkhana's tasks, only the next two."""
        gates = [
            target
            for (kind, _, share), target in self._targets.items()
            if kind in ("gate", "stop") and share is None
        ]
        others = [
            target for (kind, *_), target in self._targets.items() if kind in ("zone", "clip")
        ]
        for target in gates[:2] + others:
            (x, y, z), (eye_x, eye_y, _) = target.at, view.eye
            is_near = _TAGGED[0] < abs(complex(x - eye_x, y - eye_y)) < _TAGGED[1]
            if is_near and (spot := view.to_screen(x, y, z + _TAG_HEIGHT)):
                draw_tag(paint, complex(*spot), target.tag, target.color, palette.BACKDROP)

    def _build(self, kind: str, index: int, share: float | None) -> _Target:
        track, spec, tag = self._track, self._track.spec, str(index + 1)
        color = scored_color(share, palette.INFO if kind == "gate" else palette.JUDGED)
        if kind == "zone":
            zone = track.zones[index]
            outline = as_vectors(zone.outline)
            outer, inner = outline[: len(outline) // 2], outline[: len(outline) // 2 - 1 : -1]
            flat = [
                _band(_even((outer + inner) / 2), zone.depth, color),
                decals.line(_even(inner), 0.16, color),
            ]
            glowing, at, tag = _even((3 * outer + inner) / 4), outer[len(outer) // 2], zone.label
        elif kind == "clip":
            at = complex(spec.clips[index].x, spec.clips[index].y)
            flat = [
                _band(at + 0.8 * _CIRCLE, 1.5, color),
                decals.line(at + 1.6 * _CIRCLE, 0.16, color),
            ]
            glowing = at + 0.4 * _CIRCLE
        elif kind == "gate":
            assert spec.gymkhana
            gate = spec.gymkhana.gates[index]
            at, flat = complex(gate.x, gate.y), list(_gate_paint(gate, color))
            glowing = at + 0.6 * _CIRCLE if turn_of(gate) else _even(gate_posts(gate))
        else:
            stop, tag, color = spec.gymkhana and spec.gymkhana.stop, "Stop", palette.ROAD_LINE
            assert stop
            at, glowing = complex(stop.x, stop.y), box_corners(stop)[[0, 1, 2, 3, 0]]
            half = np.array([-0.5, 0.5]) * stop.length * direction(stop)
            flat = [_band(at + half, stop.width, palette.CURB), decals.line(glowing, 0.25, color)]
        level = track.position(at.real, at.imag).level
        paint = decals.all_of(flat)
        decals.laid(paint, self._relief.heights(vertex_places(paint), level) + 0.01)
        heights = self._relief.heights(np.append(glowing, at), level)
        glow = _glow(glowing, heights[:-1], color)
        return _Target(decals.all_of([paint, glow]), tag, (at.real, at.imag, heights[-1]), color)


def _even(path: Vectors) -> Vectors:
    return evenly_along(path, int(distances_along(path)[-1] / 1.5) + 2)


def _band(path: Vectors, width: float, color: Color) -> Vertices:
    return decals.line(path, width, fade(color, 0.42))


def _gate_paint(gate: Gate, color: Color) -> Iterator[Vertices]:
    middle = complex(gate.x, gate.y)
    if turn := turn_of(gate):
        ring = CIRCLE_RADIUS * 0.6 * _CIRCLE
        yield _band(middle + ring, 0.25, color)
        for place in ring[:-1:7]:
            yield decals.line(
                middle + place + CHEVRON * place / abs(place) * 1j * turn, 0.35, color
            )
    else:
        yield _band(_even(gate_posts(gate)), 0.5, color)
        for ahead in (1.9, 3.0):
            yield decals.line(middle + (ahead + CHEVRON) * direction(gate), 0.35, color)


def _glow(path: Vectors, ground: np.ndarray, color: Color) -> Vertices:
    """A curtain that fades upward, and shows from a low camera where paint does not."""
    foot, top = raised(path, ground), raised(path, ground + _GLOW_HEIGHT)
    opacity = [np.full((len(path) - 1, 1), each) for each in (130, 130, 0, 0)]
    curtain = np.zeros((2 * len(path) - 2, 3), decals.DECAL)
    curtain["position"], curtain["color"] = quads(foot[:-1], foot[1:], top[1:], top[:-1]), color
    curtain["color"][..., 3:] = quads(*opacity)
    return curtain.ravel()
