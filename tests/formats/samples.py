"""The kept samples of each format, and a small track to vary."""

from pathlib import Path

from sandbox import TrackSpec

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"

POINTS = "points = [{ x = 0, y = 0 }, { x = 80, y = 0 }, { x = 80, y = 60 }, { x = 0, y = 60 }]\n"


def loop(name="Loop", **fields):
    corners = [{"x": x, "y": y} for x, y in ((0, 0), (80, 0), (80, 60), (0, 60))]
    return TrackSpec(**{"name": name, "points": corners, **fields})


def venue(**fields):
    """A track with a little of everything: hills, side roads, layouts and real land."""
    corners = (0, 0, 0), (80, 0, 2), (160, 0, 4), (160, 90, 4), (80, 90, 1), (0, 90, 0)
    link = [{"x": 80, "y": 0}, {"x": 80, "y": 45, "z": 3}, {"x": 80, "y": 90}]
    via = [{"x": 40, "y": 0}, {"x": 80, "y": 45}]
    return TrackSpec(
        name="Venue",
        points=[{"x": x, "y": y, "z": z, "radius": 20} for x, y, z in corners],
        side_roads=[{"kind": "fork", "name": "Link", "points": link}],
        layouts=[
            {"name": "Club", "via": via, "barriers": True, "clips": [{"x": 76, "y": 5}]},
            {"name": "Sprint", "via": via, "closed": False, "reverse": True, "run_up": 10},
        ],
        terrain=[{"x": -200, "y": -200, "spacing": 250, "rows": ["9 4 0", "0 2 6.5", "-3 0 1"]}],
        removed=[{"kind": "tree", "x": 30, "y": 30}],
        coast=400,
        **fields,
    )


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def town_map(latitude=48.3, size=0.002, streets=("Quince Street", "Medlar Avenue")):
    """A block as OpenStreetMap exports it. The first street goes round it, and one leads off."""
    corners = [(0, 0), (0, 1), (1, 1), (1, 0), (-1, -1)]
    nodes = "".join(
        f'<node id="{n}" lat="{latitude + north * size:.6f}" lon="{11.7 + east * size:.6f}"/>'
        for n, (north, east) in enumerate(corners, 1)
    )
    ways = "".join(
        f'<way id="{n}">' + "".join(f'<nd ref="{ref}"/>' for ref in refs)
        + f'<tag k="highway" v="residential"/><tag k="name" v="{name}"/></way>'
        for n, (name, refs) in enumerate(zip(streets, [(1, 2, 3, 4, 1), (1, 5)], strict=True), 1)
    )  # fmt: skip
    return f'<?xml version="1.0"?><osm version="0.6">{nodes}{ways}</osm>'
