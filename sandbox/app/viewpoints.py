"""What screens that show cars need to know of a view, whether from above or in perspective."""

from cmath import phase
from cmath import rect as polar
from math import pi, radians

from sandbox.app.settings import Settings
from sandbox.app.sound.scene import Listener, velocity_of
from sandbox.core.frame import Frame
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.follow_camera import FollowCamera
from sandbox.render.perspective import Perspective, on_screen
from sandbox.render.scene import Scene

BESIDE = 2.6
"""Meters from a car's middle to what is shown next to it."""


def set_up(scene: Scene, camera: FollowCamera, settings: Settings) -> None:
    scene.quality = settings.quality
    camera.mode, camera.shakes = settings.camera, settings.camera_shake
    if scene.shows_arrows and camera.mode != "north":
        camera.mode = "turning"  # the arrows lie flat, so they are read from above
    camera.base_zoom, camera.look_ahead = settings.zoom, settings.look_ahead


def clear_view(camera: FollowCamera, rect: Rect, settings: Settings) -> View | Perspective:
    """The camera's view. From above, it is moved where the full tire panel would hide the car:
    aside for the large panel, and up in half of a split screen."""
    view = camera.view(rect)
    if isinstance(view, Perspective) or settings.hud != "full":
        return view
    aside = 0.13 * rect.width * settings.large_graphs
    up = 0.12 * rect.height * (rect.width < rect.height * 1.2)
    x, y = view.to_world(rect.center_x - aside, rect.center_y + up)
    return view._replace(x=x, y=y)


def facing(view: View | Perspective) -> float:
    """The direction in the world that is up the screen."""
    if isinstance(view, View):
        return view.angle + pi / 2
    return phase(complex(view.target[0] - view.eye[0], view.target[1] - view.eye[1]))


def listener_at(view: View | Perspective, followed: Frame) -> Listener:
    if isinstance(view, View):
        return Listener.above(followed, facing(view))
    x, y, z = view.eye
    return Listener(complex(x, y), z, facing(view), velocity_of(followed))


def beside(view: View | Perspective, frame: Frame) -> tuple[float, float]:
    """On the screen, to the right of a car. From its hood, that is the foot of the view."""
    place = complex(frame.x, frame.y) + polar(BESIDE, facing(view) - pi / 2)
    spot = on_screen(view, place.real, place.imag, frame.z)
    return spot or (view.rect.center_x + 0.15 * view.rect.width, view.rect.bottom)


def showing_off(
    scene: Scene, rect: Rect, frame: Frame, bearing: float, distance: float = 12.5
) -> Perspective:
    """Low and close, looking along `bearing`."""
    target = frame.x, frame.y, frame.z + 1.3
    view = Perspective.orbiting(rect, target, bearing, radians(11), distance, radians(38))
    return scene.clear_of_ground(view)
