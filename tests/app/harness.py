"""Plays the real window as a person would: by input events, finding things by their text."""

import pickle
import time
from functools import partial

import arcade
from pyglet.window import key, mouse

from sandbox.app.application import Screen
from sandbox.app.input.bindings import symbol_of
from sandbox.app.input.joysticks import Joysticks
from sandbox.app.jobs import Jobs
from sandbox.app.sdl import sdl2
from sandbox.core.errors import SandboxError
from sandbox.gui import theme
from sandbox.gui.rect import Rect
from tests.app.pads import Sockets, VirtualPad

FRAME = 1 / 60
SIZES = ((1024, 640), (1280, 720), (1920, 1080))

_ALIASES = {"esc": "escape", "shift": "lshift", "ctrl": "lctrl", "alt": "lalt", "-": "minus"}
_MODIFIERS = {key.LSHIFT: key.MOD_SHIFT, key.LCTRL: key.MOD_CTRL, key.LALT: key.MOD_ALT}
_MOTIONS = {
    key.LEFT: key.MOTION_LEFT,
    key.RIGHT: key.MOTION_RIGHT,
    key.HOME: key.MOTION_BEGINNING_OF_LINE,
    key.END: key.MOTION_END_OF_LINE,
    key.BACKSPACE: key.MOTION_BACKSPACE,
    key.DELETE: key.MOTION_DELETE,
}
_BUTTONS = {"left": mouse.LEFT, "middle": mouse.MIDDLE, "right": mouse.RIGHT}


class Blank(Screen):
    def on_back(self):
        pass


class InlineJobs(Jobs):
    """Works in this process, and only when a test waits: a worker takes a second to start."""

    def _launch_if_free(self, job):
        pass

    def do_next(self):
        """Whether a job was waiting. Both ways are pickled, as they are for a worker."""
        job = next((job for job in self._jobs if job.running and job.reports.empty()), None)
        if job is None:
            return False

        def report(kind, value):
            job.reports.put((kind, pickle.loads(pickle.dumps(value))))

        function, arguments, reports_progress = pickle.loads(pickle.dumps(job.task))
        extra = {"progress": partial(report, "progress")} if reports_progress else {}
        try:
            report("done", function(*arguments, **extra))
        except SandboxError as error:
            report("refused", str(error))
        return True


class Game:
    """A place is a drawn text, a Rect or an (x, y) in layout units."""

    def __init__(self, window):
        self.window = window
        self.sockets = Sockets()
        self.quit = False
        """Set in place of closing the window, which all tests share."""
        window._enable_event_queue = False  # as in pyglet's own event loop
        self.restart()
        self.resize(*theme.DEFAULT_SIZE)

    def restart(self):
        """As after quitting and launching again, with the same data folder."""
        if hasattr(self.window, "app"):
            self.window.app.close()
        # Never a real device: a test must not turn the wheel on somebody's desk.
        self.app = self.window.start(partial(Joysticks, wanted=sdl2.SDL_JoystickIsVirtual))
        self.app.input.poll(0.0)  # as if the first picture were up
        self.app.jobs = InlineJobs(partial(self.app.toast, kind="bad"))
        self.app.leave = lambda: setattr(self, "quit", True)
        if self.app.settings.player_name is None:
            self.app.try_settings(player_name="")  # or the first thing shared would ask for it
        self.app.show(Blank(self.app))
        self._modifiers = 0
        self._mouse = (0, 0)

    def use_processes(self):
        """From now on, background jobs go to real workers."""
        self.app.jobs = Jobs(partial(self.app.toast, kind="bad"))

    def send(self, event, *arguments):
        self.window.dispatch_event(event, *arguments)

    def show(self, screen):
        self.app.show(screen)
        return screen

    # Time

    def run(self, seconds=FRAME):
        """Update in frames of a sixtieth of a second, drawing none of them."""
        for _ in range(max(1, round(seconds / FRAME))):
            self.send("on_update", FRAME)

    def until(self, condition, patience=60):
        """Run until background work has brought something about."""
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"Still waiting; the screen says {self.texts()}"
            if not (isinstance(self.app.jobs, InlineJobs) and self.app.jobs.do_next()):
                time.sleep(0.02)
            self.run()

    # Keys

    def press(self, *names):
        for name in names:
            symbol = symbol_of(_ALIASES.get(name, name))
            self.send("on_key_press", symbol, self._modifiers)
            if symbol in _MOTIONS:
                selecting = self._modifiers & key.MOD_SHIFT
                self.send(f"on_text_motion{'_select' if selecting else ''}", _MOTIONS[symbol])
            elif key.SPACE <= symbol <= key.Z and not self._modifiers:
                self.send("on_text", chr(symbol))
            self._modifiers |= _MODIFIERS.get(symbol, 0)

    def release(self, *names):
        for name in names:
            symbol = symbol_of(_ALIASES.get(name, name))
            self.send("on_key_release", symbol, self._modifiers)
            self._modifiers &= ~_MODIFIERS.get(symbol, 0)

    def tap(self, *chords):
        """Press and release each in turn, as in `tap("ctrl+s", "enter")`."""
        for chord in chords:
            self.press(*chord.split("+"))
            self.release(*reversed(chord.split("+")))

    def type(self, text):
        self.window.use_layout()
        for character in text:
            self.send("on_text", character)

    def paste(self, text):
        self.window.set_clipboard_text(text)
        self.tap("ctrl+v")

    # The mouse

    def move(self, place):
        self.send("on_mouse_motion", *self._go_to(place))

    def mouse_down(self, place, button="left"):
        self.move(place)
        self.send("on_mouse_press", *self._mouse, _BUTTONS[button], self._modifiers)

    def drag_to(self, place, button="left"):
        self.send("on_mouse_drag", *self._go_to(place), _BUTTONS[button], self._modifiers)

    def mouse_up(self, button="left"):
        self.send("on_mouse_release", *self._mouse, _BUTTONS[button], self._modifiers)

    def click(self, place, button="left"):
        self.mouse_down(place, button)
        self.mouse_up(button)

    def drag(self, start, *places, button="left"):
        self.mouse_down(start, button)
        for place in places:
            self.drag_to(place, button)
        self.mouse_up(button)

    def scroll(self, place, steps):
        self.move(place)
        self.window.use_layout()
        self.send("on_mouse_scroll", *self._mouse, 0, steps)

    def drop(self, *paths):
        self.send("on_file_drop", *self._mouse, [str(path) for path in paths])

    def _go_to(self, place):
        place = self.find(place) if isinstance(place, str) else place
        x, y = place.center if isinstance(place, Rect) else place
        scale, (last_x, last_y) = self.window.layout_scale, self._mouse
        self._mouse = x, y = x * scale, self.window.get_size()[1] - y * scale
        return x, y, x - last_x, y - last_y

    # Pads and wheels

    def plug(self, device):
        self.sockets.plug(device)
        self.run()
        return device

    def plug_pad(self):
        return self.plug(VirtualPad())

    def unplug_pad(self, device):
        self.sockets.unplug(device)
        self.run()

    def tap_pad(self, *names):
        for name in names:
            for level in (1, 0):
                self.sockets.plugged[-1].set(name, level)
                self.run()

    # The window

    def resize(self, width, height):
        while self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            self.window.flip()
            self.window.dispatch_events()

    def lose_focus(self):
        self._modifiers = 0
        self.send("on_deactivate")

    def screenshot(self):
        self.window.on_draw()
        return arcade.get_image().convert("RGB")

    # Reading the screen

    def texts(self):
        return [drawn.text for drawn in self._drawn()]

    def sees(self, text):
        """Whether the top screen or a toast says it, even across the lines of a paragraph."""
        return text in " ".join(self.texts())

    def find(self, text, index=0):
        """Where that text is, or failing that, one that contains it."""
        drawn = self._drawn()
        found = [d for d in drawn if d.text == text] or [d for d in drawn if text in d.text]
        assert found, f"No {text!r} among {[d.text for d in drawn]}"
        return found[index].box.intersection(found[index].clip)

    def control(self, name, index=0):
        """Where the widget with that name is, for those that draw no text."""
        self._drawn()
        return [each.rect for each in self.app.top.ui.controls if each.name == name][index]

    def layout_faults(self):
        """Texts that overlap, run off the window or are cut off at the side. Toasts float."""
        toasts, self.app.toasts.shown = self.app.toasts.shown, []
        self.send("on_mouse_leave", 0, 0)
        drawn, bounds = self._drawn(), self.window.bounds
        self.app.toasts.shown = toasts
        faults = []
        for text, box, clip in drawn:
            scrolls = clip.height < bounds.height - 1
            cut = box.x < clip.x - 1 or box.right > clip.right + 1
            if cut or (not scrolls and (box.y < 0 or box.bottom > bounds.bottom)):
                faults.append(f"{text!r} is clipped")
        boxes = [(text, box.intersection(clip).inset(0.5)) for text, box, clip in drawn]
        boxes.sort(key=lambda each: each[1].y)
        for index, (one, here) in enumerate(boxes):
            for other, there in boxes[index + 1 :]:
                if there.y >= here.bottom:
                    break
                if here.overlaps(there):
                    faults.append(f"{one!r} overlaps {other!r}")
        return faults

    def _drawn(self):
        self.window.outdate_layout()
        self.window.use_layout()
        return [d for d in self.window.paint.texts if d.text.strip() and d.box.overlaps(d.clip)]
