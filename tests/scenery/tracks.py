"""A small loop to put scenery around."""

from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec

FIVE_POINTS = [(0, 0), (140, 0), (170, 90), (70, 130), (-30, 80)]


def places(corners):
    return [{"x": x, "y": y} for x, y in corners]


def box(left, bottom, right, top):
    return places([(left, bottom), (right, bottom), (right, top), (left, top)])


def track_of(corners=FIVE_POINTS, **fields):
    return Track(TrackSpec(name="Test", points=places(corners), **fields))
