"""The roads of the drift school: wide, level, and each in scenery of its own."""

from math import cos, radians, sin, tau

from sandbox.track.spec import Place, Point, Theme, TrackSpec, Zone


def _road(
    name: str, theme: Theme, width: float, points: list[Point], closed: bool = True
) -> TrackSpec:
    return TrackSpec(
        name=name, author="Drift Sandbox", theme=theme, width=width, closed=closed,
        points=tuple(points),
    )  # fmt: skip


def _on_arc(x: float, y: float, radius: float, angle_deg: float) -> Place:
    return Place(x=x + radius * cos(radians(angle_deg)), y=y + radius * sin(radians(angle_deg)))


def circle(name: str, theme: Theme, radius: float, width: float) -> TrackSpec:
    """To the left, from the origin."""
    angles = (tau * step / 12 for step in range(12))
    points = [Point(x=radius * sin(a), y=radius - radius * cos(a), curbs="left") for a in angles]
    return _road(name, theme, width, points)


def hairpin(name: str, theme: Theme) -> TrackSpec:
    """A straight, half a circle to the left around the origin, and a straight back."""
    points = [
        Point(x=-32.0, y=-24.0),
        Point(x=24.0, y=-24.0, radius=24.0),
        Point(x=24.0, y=24.0, radius=24.0),
        Point(x=-25.0, y=24.0),
    ]
    return _road(name, theme, 20.0, points, closed=False)


def eight(name: str, theme: Theme) -> TrackSpec:
    """Two circles that nearly touch, starting on the way into the left-hand one."""
    lobe = [(25 + 20 * cos(radians(a)), 20 * sin(radians(a))) for a in range(-120, 121, 40)]
    places = [*lobe, *((-x, y) for x, y in lobe)]
    return _road(name, theme, 26.0, [Point(x=x, y=y) for x, y in places])


def judged_hairpin(name: str, theme: Theme) -> TrackSpec:
    """Tail out wide through the middle of the corner, then nose in at the way out."""
    zone = Zone(points=tuple(_on_arc(0, 0, 29.0, angle) for angle in range(-20, 21, 10)))
    return hairpin(name, theme).model_copy(
        update={"width": 14.0, "clips": (_on_arc(0, 0, 20.0, 65),), "zones": (zone,)}
    )


def switchback(name: str, theme: Theme) -> TrackSpec:
    """Half a circle to the left and half a circle to the right, each with a clipping point."""
    corners = (26, -26), (26, 26), (-50, 26), (-50, 78)
    points = [
        Point(x=-55.0, y=-26.0),
        *(Point(x=x, y=y, radius=26.0) for x, y in corners),
        Point(x=30.0, y=78.0),
    ]
    clips = _on_arc(0, 0, 22.0, 15), _on_arc(-24, 52, 22.0, 165)
    road = _road(name, theme, 16.0, points, closed=False)
    return road.model_copy(update={"clips": clips, "run_up": 18.0, "run_out": 40.0})
