"""A look in perspective at one spot of the track being edited."""

from math import radians

from pyglet.window import key

from sandbox.app.application import App, Screen
from sandbox.app.input.bindings import Action
from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import hint_bar
from sandbox.render.scene import Scene
from sandbox.track.compiled import Track

_HINTS = (
    ("Drag", "turn"),
    ("Wheel", "nearer or farther"),
    ("Up Down", "along the road"),
    ("Esc", "back to the map"),
)
_TURN_PER_PIXEL, _TURN_SPEED = radians(0.3), radians(90)
_DISTANCES = (8.0, 400.0)
_ZOOM_STEP = 1.2
_SPEED = 40.0


class LookScreen(Screen):
    """It begins facing the way that the nearest road goes."""

    navigable = False

    def __init__(self, app: App, track: Track, place: complex) -> None:
        super().__init__(app)
        self._scene = Scene(track)
        self.place, self.distance = place, 45.0
        self._along, self._offset = track.locate(place.real, place.imag)
        self.bearing = track.pose_at(self._along).heading

    @property
    def is_animated(self) -> bool:
        return True  # the land is built a part at a time

    def update(self, seconds: float) -> None:
        held, track = self.app.input.keys_down, self._scene.track
        self.bearing += ((key.LEFT in held) - (key.RIGHT in held)) * _TURN_SPEED * seconds
        if way := (key.UP in held) - (key.DOWN in held):
            before = track.pose_at(self._along)
            self._along += way * _SPEED * seconds
            self._along = self._along if track.closed else clamp(self._along, 0, track.length)
            self._offset *= 0.1**seconds
            x, y, heading = track.pose_at(self._along, self._offset)
            self.place, self.bearing = complex(x, y), self.bearing + heading - before.heading

    def draw(self, ui: Ui) -> None:
        hints, rect = ui.bounds.cut_bottom(theme.HINT_BAR)
        view = self._scene.look_at(rect, self.place, self.bearing, self.distance)
        self._scene.draw_view(ui.paint, view._replace(subject=None), [])  # nothing is cut away
        ui.paint.rect(hints, palette.BACKDROP)
        hint_bar(ui, _HINTS, hints.inset(theme.PAD, 0))

    def on_key(self, symbol: int, modifiers: int) -> bool:
        if symbol in (key.ESCAPE, key.D):
            self.close()
        return symbol in (key.ESCAPE, key.D)

    def on_action(self, action: Action) -> bool:
        if action == "edit":
            self.close()
        return action == "edit"

    def on_drag(self, pointer: Pointer) -> None:
        self.bearing -= pointer.dx * _TURN_PER_PIXEL

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self.distance = clamp(self.distance / _ZOOM_STEP**steps, *_DISTANCES)
