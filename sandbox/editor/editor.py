"""The tools, and the editor that passes the pointer to one and makes each drag one undo step."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sandbox.core.errors import SandboxError
from sandbox.editor.document import Document
from sandbox.editor.layers import GROUPS
from sandbox.editor.nodes import NOTHING, ROAD_LAYERS, LayerItems, whole, without
from sandbox.editor.picking import node_under, outline_under
from sandbox.editor.pointer import CLICK_PIXELS, MapPointer
from sandbox.editor.rows import Choice
from sandbox.editor.tools.freehand import FreehandTool
from sandbox.editor.tools.gymkhana_tool import GymkhanaTool
from sandbox.editor.tools.layout_tool import LayoutTool
from sandbox.editor.tools.measuring_tools import RulerTool, TraceTool
from sandbox.editor.tools.object_tools import ClipTool, PatchTool, PropTool, WallTool, ZoneTool
from sandbox.editor.tools.place_tools import AreaTool, BuildingTool, SceneryTool, SideRoadTool
from sandbox.editor.tools.road_tools import CornerTool, RoadTool, StartTool
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.tools.stretch_tools import CurbTool, EdgeWallTool, SurfaceTool, WidthTool
from sandbox.editor.tools.tool import Drag, Guide, Tool

TOOL_GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (SelectTool, RulerTool, TraceTool),
    (RoadTool, FreehandTool, CornerTool, WidthTool, StartTool, SideRoadTool),
    (SurfaceTool, CurbTool, EdgeWallTool),
    (WallTool, PatchTool, PropTool),
    (SceneryTool, BuildingTool, AreaTool),
    (LayoutTool, ClipTool, ZoneTool, GymkhanaTool),
)
"""In the order of the toolbar. A new tool joins here."""
TOOLS = tuple(tool for group in TOOL_GROUPS for tool in group)


class Editor:
    def __init__(self, document: Document | None = None) -> None:
        self.snap_to_grid = False
        self.snap_angles = False
        self.clipboard: LayerItems | None = None
        self.pointer = MapPointer(0j, pixel=1.0)
        self.open(document or Document())

    def open(self, document: Document) -> None:
        self.document = document
        self.drives_reversed = False
        self._tools = {kind: kind(document) for kind in TOOLS}
        self.tool = self._tools[SelectTool if document.track else RoadTool]
        self._drag: Drag | None = None
        self._pressed_at: complex | None = None
        """Until the pointer has moved too far for a click."""
        self._drag_guides: Sequence[Guide] = ()

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    @property
    def guides(self) -> Sequence[Guide]:
        if self._drag:
            return self._drag_guides
        return () if self.tool.refusal() else self.tool.guides(self.pointer)

    def use(self, kind: type[Tool]) -> None:
        self.commit_pending()
        self.tool = self._tools[kind]
        if kind.layer in ROAD_LAYERS and kind is not StartTool:
            self.document.show_layout(None)

    def next_option(self) -> None:
        """Step through the tool's first choice, such as the kind of prop."""
        if choice := next((row for row in self.tool.options() if isinstance(row, Choice)), None):
            values = list(choice.options)
            choice.set(values[(values.index(choice.value) + 1) % len(values)])

    def move(self, at: complex, pixel: float, *, shift: bool = False) -> None:
        """Put the pointer somewhere. A pixel is `pixel` meters at the current zoom."""
        self.pointer = MapPointer(at, pixel, shift, self.snap_to_grid, self.snap_angles)
        pressed_at = self._pressed_at
        if pressed_at is not None and abs(at - pressed_at) > CLICK_PIXELS * pixel:
            self._pressed_at = None
        if self._drag and self._pressed_at is None:
            with self._canceled_if_refused():
                self._drag_guides = self._drag.move(self.pointer)

    def press(self, *, double: bool = False) -> None:
        self.release()
        with self._canceled_if_refused():
            if reason := self.tool.refusal():
                raise SandboxError(reason)
            if not (double and self.tool.double_click(self.pointer)):
                self._drag = self.tool.press(self.pointer)
        self._pressed_at, self._drag_guides = self.pointer.at, ()

    def begin_drag(self, label: str) -> None:
        """Begin a drag that is steered from outside the map, which previews its own edits."""
        self.commit_pending()
        self._drag, self._drag_guides = Drag(label, lambda _: ()), ()

    def finish(self) -> None:
        """Enter was pressed."""
        self.release()
        if not self.tool.refusal():
            self.tool.finish()

    def switch_layer(self, switched: set[str], name: str) -> None:
        """Put a group of layers into the document's hidden or locked ones, or take it out."""
        self.commit_pending()
        switched ^= set(GROUPS[name])
        self.document.drop_uneditable()

    def release(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            with self._canceled_if_refused():
                drag.release()
            self.document.commit(drag.label)

    def delete_under_pointer(self) -> None:
        """A corner goes alone; the line between corners takes its whole outline along.

        Amid a drag this only cancels it, and amid an outline it only finishes it.
        """
        if self._drag:
            self.cancel()
            return
        if self.tool.marks:
            self.tool.leave()
            return
        spec = self.document.spec
        if not self.tool.refusal() and self.tool.delete(self.pointer):
            return
        if node := node_under(self.document, self.pointer):
            picked = frozenset({node})
        elif node := outline_under(self.document, self.pointer):
            picked = whole(spec, node)
        else:
            return
        self.document.apply("Delete", spec=without(spec, picked), selection=NOTHING)

    def cancel(self) -> bool:
        """Drop the drag and the tool's unfinished work. Say whether there was either."""
        drag, self._drag = self._drag, None
        self.document.cancel()
        marks, self.tool.marks = self.tool.marks, []
        return bool(drag or marks)

    def commit_pending(self) -> None:
        """Keep what is under way, before something else changes or reads the document."""
        self.release()
        self.tool.leave()

    @contextmanager
    def _canceled_if_refused(self) -> Iterator[None]:
        try:
            yield
        except SandboxError:
            self.cancel()
            raise
