"""The kept samples of each format, and a small track to vary."""

from pathlib import Path

from sandbox import TrackSpec

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"

POINTS = "points = [{ x = 0, y = 0 }, { x = 80, y = 0 }, { x = 80, y = 60 }, { x = 0, y = 60 }]\n"


def loop(name="Loop", **fields):
    corners = [{"x": x, "y": y} for x, y in ((0, 0), (80, 0), (80, 60), (0, 60))]
    return TrackSpec(**{"name": name, "points": corners, **fields})


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path
