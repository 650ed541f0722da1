"""Lets any X11 program drag a file onto the window.

A drag names up to three kinds of data in its first message, and more in a property of its window.
pyglet 2.1 reads only the property, and fails on a drag that has none.
"""

from ctypes import POINTER, c_long, c_ubyte, cast
from typing import Any

_HAS_TYPE_LIST = 1
_ATOM_TYPE = 4


def with_type_list(event: Any) -> Any:
    """The same event. If it begins such a drag, its kinds of data are put in the property."""
    from pyglet.libs.x11 import xlib  # it loads only where there is X11

    message = event.xclient
    if event.type != xlib.ClientMessage or message.data.l[1] & _HAS_TYPE_LIST:
        return event
    display, (source, _, *kinds) = message.display, message.data.l
    if message.message_type == xlib.XInternAtom(display, b"XdndEnter", False):
        atoms = cast((c_long * len(kinds))(*kinds), POINTER(c_ubyte))
        name = xlib.XInternAtom(display, b"XdndTypeList", False)
        xlib.XChangeProperty(
            display, source, name, _ATOM_TYPE, 32, xlib.PropModeReplace, atoms, len(kinds)
        )
        xlib.XSync(display, False)
        message.data.l[1] |= _HAS_TYPE_LIST
    return event
