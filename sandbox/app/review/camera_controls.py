"""How keys, a pad and the mouse move the viewer's free camera."""

from pyglet.window import key, mouse

from sandbox.app.input.bindings import DRIVING, Action, label_of
from sandbox.app.input.devices import Input
from sandbox.gui.control import Pointer
from sandbox.gui.hints import Hint
from sandbox.render.free_camera import FreeCamera

_ARROWS = {key.UP, key.DOWN, key.LEFT, key.RIGHT}
"""They belong to the timeline, even where they also drive."""
_TURN_RATE, _ZOOM_RATE = 1.6, 1.2
_TURN_A_PIXEL, _SLIDE_A_PIXEL = 0.006, 0.0015


def steered(camera: FreeCamera, devices: Input, seconds: float) -> FreeCamera:
    def keys(more: Action, less: Action) -> float:
        down = devices.keys_down - _ARROWS
        return bool(down & {*devices.keys[more]}) - bool(down & {*devices.keys[less]})

    def pad(more: str, less: str) -> float:
        levels = (each.levels for each in devices.own_pads)
        return sum(each.get(more, 0.0) - each.get(less, 0.0) for each in levels)

    across = keys("right", "left") + pad("look_right", "look_left")
    ahead, tilt = keys("throttle", "brake"), pad("look_up", "look_down")
    if devices.keys_down & {key.LSHIFT, key.RSHIFT} or "x" in devices.pads.held:
        return camera.moved(slide=complex(ahead + tilt, -across) * seconds)
    return camera.moved(
        around=across * _TURN_RATE * seconds,
        up=(keys("shift_up", "shift_down") + tilt) * _TURN_RATE / 2 * seconds,
        closer=(ahead + pad("righttrigger", "lefttrigger")) * _ZOOM_RATE * seconds,
    )


def dragged(camera: FreeCamera, pointer: Pointer) -> FreeCamera:
    if pointer.button == mouse.LEFT:
        return camera.moved(-pointer.dx * _TURN_A_PIXEL, pointer.dy * _TURN_A_PIXEL)
    return camera.moved(slide=complex(pointer.dy, pointer.dx) * _SLIDE_A_PIXEL)


def hints(devices: Input) -> list[Hint]:
    def labels(*actions: Action) -> str:
        keys = (set(devices.keys[action]) - _ARROWS for action in actions)
        return "".join(label_of(min(each)) for each in keys if each)

    if devices.last_used == "pad":
        return [("R", "Circle"), ("LT RT", "Zoom"), ("X + R", "Slide")]
    if devices.last_used == "mouse":
        return [("Drag", "Circle"), ("Wheel", "Zoom"), ("Right drag", "Slide")]
    moves = labels(*DRIVING)
    return [(moves, "Move"), (labels("shift_down", "shift_up"), "Height"), ("Shift", "Slide")]
