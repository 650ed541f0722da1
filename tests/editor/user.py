"""Works an editor as a user does, with a mouse whose coordinates are meters."""

from sandbox.editor.document import Document
from sandbox.editor.editor import TOOLS, Editor
from sandbox.editor.picking import road_position
from sandbox.editor.properties import selection_rows, track_rows
from sandbox.editor.rows import Heading
from sandbox.track.spec import Point, TrackSpec

PIXEL = 0.2
LOOP = ((0, 0), (60, -10), (120, 0), (130, 60), (60, 80), (-10, 60))


def road(places=LOOP, **fields):
    return TrackSpec(name="Test", points=[Point(x=x, y=y) for x, y in places], **fields)


def place():
    """A hilly, themed loop with one of everything, built with the tools."""
    user = User(road())
    user.row("Theme").set("forest")
    user.row("Seed").set(41.0)
    user.use("Side road").click(user.on_road(20), (60, 15), user.on_road(105))
    user.use("Scenery").drag((20, 45), (45, 50))
    user.use("Building").drag((80, 35), (100, 50))
    user.use("Land cover").click((150, 0), (190, 10), (170, 50), (150, 0))
    user.use("Outer zone").drag(user.on_road(200, -5), user.on_road(240, -5))
    user.use("Select").click(LOOP[3])
    user.row("Height").set(6.0)
    user.row("Banking").set(8.0)
    return user.spec


VENUE = (
    (0, -85), (80, -85), (160, -70), (190, 0), (140, 65), (50, 65), (-20, 20),
    (-90, -10), (-160, 5), (-170, 65), (-110, 85), (-85, 35), (-105, -35), (-80, -80),
)  # fmt: skip


def venue():
    """A hill, a bridge, a pit lane and three layouts."""
    user = User(road(VENUE, theme="circuit", barriers=True))
    for index, height in ((3, 4.0), (7, 5.0)):
        user.click(VENUE[index])
        user.row("Height").set(height)
    user.use("Side road").click(user.on_road(148), (105, -10), user.on_road(413))
    user.editor.tool.kind = "pit"
    user.click(user.on_road(-37), (-10, -68), (70, -68), user.on_road(132))
    for start in ((20, -85), (190, 0)):
        user.use("Road").use("Layouts").click(start, (105, -10))
    return user.document.venue


def lot():
    user = User().use("Gymkhana")
    user.click((0, 0), (30, 0))
    for piece, at in (("circle-left", (60, 20)), ("stop", (20, 50))):
        user.row("Place a").set(piece)
        user.click(at)
    return user.spec


def xy(at):
    return at.real, at.imag


def places(things):
    return [(thing.x, thing.y) for thing in things]


class User:
    def __init__(self, spec=None):
        self.editor = Editor(Document(spec))
        self.document = self.editor.document

    @property
    def spec(self):
        return self.document.spec

    @property
    def track(self):
        return self.document.track

    def use(self, name):
        self.editor.use(next(tool for tool in TOOLS if tool.name == name))
        return self

    def move(self, *path, shift=False):
        for at in path:
            self.editor.move(at if isinstance(at, complex) else complex(*at), PIXEL, shift=shift)

    def hold(self, start, *path, shift=False, double=False):
        self.move(start, shift=shift)
        self.editor.press(double=double)
        self.move(*path, shift=shift)

    def drag(self, *path, **how):
        self.hold(*path, **how)
        self.editor.release()

    def click(self, *spots, **how):
        for at in spots:
            self.drag(at, **how)

    def double_click(self, at):
        self.click(at)
        self.click(at, double=True)

    def right_click(self, at):
        self.move(at)
        self.editor.delete_under_pointer()

    def on_road(self, distance, offset=0.0):
        return road_position(self.track, distance, offset)

    def in_stretch(self, index, offset=0.0):
        ends = [*self.track.point_distances, self.track.length]
        return self.on_road((ends[index] + ends[index + 1]) / 2, offset)

    def rows(self):
        rows = selection_rows if self.document.selection else track_rows
        return [*self.editor.tool.options(), *rows(self.editor)]

    def row(self, label):
        return next(r for r in self.rows() if r.label == label and not isinstance(r, Heading))
