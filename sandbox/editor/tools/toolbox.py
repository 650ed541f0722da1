"""Every tool, in the groups and the order of the tool bar. A new tool joins here."""

from sandbox.editor.tools.freehand import FreehandTool
from sandbox.editor.tools.gymkhana_tool import GymkhanaTool
from sandbox.editor.tools.measuring_tools import RulerTool, TraceTool
from sandbox.editor.tools.object_tools import ClipTool, PatchTool, PropTool, WallTool, ZoneTool
from sandbox.editor.tools.place_tools import AreaTool, BuildingTool, SceneryTool, SideRoadTool
from sandbox.editor.tools.road_tools import CornerTool, RoadTool, StartTool
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.tools.stretch_tools import CurbTool, EdgeWallTool, SurfaceTool, WidthTool
from sandbox.editor.tools.tool import Tool

TOOL_GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (SelectTool, RulerTool, TraceTool),
    (RoadTool, FreehandTool, CornerTool, WidthTool, StartTool, SideRoadTool),
    (SurfaceTool, CurbTool, EdgeWallTool),
    (WallTool, PatchTool, PropTool),
    (SceneryTool, BuildingTool, AreaTool),
    (ClipTool, ZoneTool, GymkhanaTool),
)
TOOLS = tuple(tool for group in TOOL_GROUPS for tool in group)
