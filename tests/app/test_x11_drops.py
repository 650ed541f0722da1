import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="X11's protocol")
def test_a_drag_that_offers_one_kind_of_data_is_accepted(game):
    from pyglet.libs.x11 import xlib

    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(
        display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0
    )

    def atom(name):
        return xlib.XInternAtom(display, name, False)

    def send(kind, *numbers):
        event = xlib.XEvent()
        event.xclient.type, event.xclient.display = xlib.ClientMessage, display
        event.xclient.message_type = atom(kind)
        event.xclient.data.l[:3] = source, *numbers
        game.window.dispatch_platform_event(event)

    xlib.XSync(display, False)
    send(b"XdndEnter", 5 << 24, atom(b"text/uri-list"))
    send(b"XdndPosition", 0, 0)
    xlib.XNextEvent(display, status := xlib.XEvent())
    xlib.XCloseDisplay(display)
    assert (status.xclient.data.l[1] & 1) == 1
