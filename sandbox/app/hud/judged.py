"""How far a judged run has come, and which target is next."""

from bisect import bisect

from sandbox.app import theme
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.core import palette
from sandbox.game.run import Run
from sandbox.track.compiled import Track


class JudgedProgress:
    def __init__(self, track: Track) -> None:
        spec = track.spec
        clips = [((clip,), f"Clip {n}: nose in close") for n, clip in enumerate(spec.clips, 1)]
        zones = [(z.points, f"Zone {n}: tail out wide") for n, z in enumerate(spec.zones, 1)]
        self._targets = sorted(
            (max(track.locate(end.x, end.y)[0] for end in (places[0], places[-1])), advice)
            for places, advice in (*clips, *zones)
        )
        """The distance at which each is past, and what it asks for."""

    def draw(self, paint: Painter, rect: Rect, run: Run) -> None:
        paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
        words, rail = rect.inset(14, 8).rows(2, 0)
        started = run.timer.time is not None
        reached = run.track.length if run.finished else run.frame.distance * started
        passed = bisect(self._targets, reached, key=lambda target: target[0])
        advice = self._targets[passed][1] if passed < len(self._targets) else "On to the finish"
        paint.label(advice, words, theme.STRONG, align="center")

        y, per_meter = rail.center_y, rail.width / run.track.length
        paint.line(rail.x, y, rail.right, y, palette.RULE, 3)
        paint.line(rail.x, y, rail.x + reached * per_meter, y, palette.ACCENT, 3)
        for number, (distance, _) in enumerate(self._targets):
            color = palette.ACCENT if number < passed else palette.JUDGED
            paint.circle(rail.x + distance * per_meter, y, 6 if number == passed else 4, color)
