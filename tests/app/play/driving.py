"""Small tracks, and a way to start driving on them."""

from sandbox.app import navigation
from sandbox.track.spec import TrackSpec

OVAL = [(0, 0), (60, 0), (60, 60), (0, 60)]


def track_of(points, **fields):
    points = [
        point if isinstance(point, dict) else {"x": point[0], "y": point[1]} for point in points
    ]
    return TrackSpec.model_validate({"name": "Test", "points": points, **fields})


def straight(length=60, **fields):
    """An open course along +x, which the throttle alone finishes."""
    return track_of([(0, 0), (length, 0)], closed=False, **fields)


def lot(surface="asphalt", **fields):
    """Room to slide in any direction."""
    corners = [{"x": x * 900, "y": y * 900} for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    patch = {"surface": surface, "road": True, "points": corners}
    return straight(800, surface=surface, patches=[patch], **fields)


def drive(game, track=None, mode=None, start=None):
    game.app.choose_track(track or game.app.track, None)
    game.app.mode = mode
    navigation.drive(game.app, start)
    return game.app.top


def hold(game, seconds, *keys):
    game.press(*keys)
    game.run(seconds)
    game.release(*keys)


def start_drift(game, seconds=3.0):
    hold(game, 2.5, "up")
    hold(game, seconds, "up", "left")


def drive_until(game, condition, seconds=20):
    for _ in range(10 * seconds):
        if condition():
            return
        game.run(0.1)
    raise AssertionError(f"It did not happen; the screen says {game.texts()}")
