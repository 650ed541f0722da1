"""The picker's track, in the layout and the direction that are chosen for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from sandbox.app.menus.previews import CourseMap, road_of
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.gui import popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.spec import TrackSpec, venue_of

_DIRECTIONS = {False: "Forward", True: "Reverse"}


@dataclass(eq=False)
class CourseChoice:
    venue: TrackSpec | None
    layout: str = ""
    reverse: bool = False
    spec: TrackSpec | None = None
    """None if it cannot be driven."""
    problem: str = ""

    @classmethod
    def of(cls, track: TrackSpec, layout: str | None, reverse: bool) -> "CourseChoice":
        """An event's own layout and direction overrule those given."""
        venue = venue_of(track)
        if venue.event:
            layout, reverse = venue.event.layout, venue.event.reverse
        try:
            road_of(spec := course_of(venue, layout, reverse))
        except SandboxError as error:
            return cls(venue, layout or venue.layout_name, reverse, problem=str(error))
        return cls(venue, *choice_of(spec), spec)

    @cached_property
    def shape(self) -> str:
        """The fingerprint that its bests and medals are kept by."""
        return shape_fingerprint(self.spec) if self.spec else ""

    @cached_property
    def map(self) -> CourseMap:
        assert self.spec
        return CourseMap(road_of(self.spec))

    def draw_options(
        self, ui: Ui, row: Rect, on_change: Callable[["CourseChoice"], object]
    ) -> None:
        if (venue := self.venue) is None:
            return

        def choose_layout(layout: str) -> None:
            on_change(self.of(venue, layout, self.reverse))

        def choose_direction(reverse: bool) -> None:
            on_change(self.of(venue, self.layout, reverse))

        if venue.event:
            layout = f"{self.layout}, " if venue.layouts else ""
            fixed = f"Set by the event: {layout}{_DIRECTIONS[self.reverse].lower()}"
            ui.paint.label(fixed, row, color=palette.MUTED)
            return
        spot, row = row.cut_right(148, theme.GAP)
        names = {name: name for name in venue.layout_names}
        if not venue.layouts:
            words = f"by {venue.author}" if venue.author else ""
            ui.paint.label(words, row, theme.CAPTION, palette.MUTED)
        elif sum(text_width(name, theme.BODY) + 16 for name in names) <= row.width:
            widgets.choice(ui, row, names, self.layout, choose_layout, name="layout", crossed=True)
        else:
            popup.dropdown(ui, row, names, self.layout, choose_layout, name="layout")
        widgets.choice(
            ui, spot, _DIRECTIONS, self.reverse, choose_direction, name="direction", crossed=True
        )
