"""Every tool, in the groups and the order of the tool bar. A new tool joins here."""

from sandbox.editor.tools.corner import CornerTool
from sandbox.editor.tools.freehand import FreehandTool
from sandbox.editor.tools.judging import ClipTool, ZoneTool
from sandbox.editor.tools.outlines import PatchTool, WallTool
from sandbox.editor.tools.props import PropTool
from sandbox.editor.tools.road import RoadTool
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.tools.start import StartTool
from sandbox.editor.tools.stretches import CurbTool, EdgeWallTool, SurfaceTool
from sandbox.editor.tools.tool import Tool
from sandbox.editor.tools.trace import TraceTool
from sandbox.editor.tools.width import WidthTool

TOOL_GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (SelectTool,),
    (RoadTool, FreehandTool, CornerTool, WidthTool, StartTool),
    (SurfaceTool, CurbTool, EdgeWallTool),
    (WallTool, PatchTool, PropTool),
    (ClipTool, ZoneTool),
    (TraceTool,),
)
TOOLS = tuple(tool for group in TOOL_GROUPS for tool in group)
