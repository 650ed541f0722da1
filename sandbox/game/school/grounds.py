"""The school's roads: wide, and with nothing to hit."""

from math import cos, radians, sin, tau

from sandbox.track.spec import Place, Point, TrackSpec, Zone


def _road(name: str, width: float, points: list[Point], closed: bool = True) -> TrackSpec:
    return TrackSpec(
        name=name, author="Drift Sandbox", width=width, closed=closed, points=tuple(points)
    )


def circle(name: str, radius: float, width: float) -> TrackSpec:
    """To the left, from the origin."""
    angles = (tau * step / 12 for step in range(12))
    return _road(
        name,
        width,
        [Point(x=radius * sin(a), y=radius - radius * cos(a), curbs="left") for a in angles],
    )


def hairpin(name: str) -> TrackSpec:
    """A straight, half a circle to the left around the origin, and a straight back."""
    points = [
        Point(x=-32.0, y=-24.0),
        Point(x=24.0, y=-24.0, radius=24.0),
        Point(x=24.0, y=24.0, radius=24.0),
        Point(x=-25.0, y=24.0),
    ]
    return _road(name, 20.0, points, closed=False)


def eight(name: str) -> TrackSpec:
    """Two circles that nearly touch, starting on the way into the left-hand one."""
    lobe = [(25 + 20 * cos(radians(a)), 20 * sin(radians(a))) for a in range(-120, 121, 40)]
    places = [*lobe, *((-x, y) for x, y in lobe)]
    return _road(name, 26.0, [Point(x=x, y=y) for x, y in places])


def judged_hairpin(name: str) -> TrackSpec:
    """Tail out wide through the middle of the corner, then nose in at the way out."""

    def at(angle_deg: float, radius: float) -> Place:
        return Place(x=radius * cos(radians(angle_deg)), y=radius * sin(radians(angle_deg)))

    zone = Zone(points=tuple(at(angle, 29.0) for angle in range(-20, 21, 10)))
    return hairpin(name).model_copy(
        update={"width": 14.0, "clips": (at(65, 20.0),), "zones": (zone,)}
    )
