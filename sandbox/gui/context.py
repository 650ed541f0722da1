"""One screen's controls: declared as it draws, and given the input that comes afterward."""

from collections import Counter
from math import dist
from typing import Any, Literal, Protocol

from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.control import Control, Direction, Identity, Pointer, Scroll, TextEntry, neighbor
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect

Command = Direction | Literal["accept", "next", "previous"]


class Window(Protocol):
    """What widgets and screens ask of the window that they are in."""

    paint: Painter

    @property
    def bounds(self) -> Rect: ...
    @property
    def pointer(self) -> Pointer: ...
    @property
    def layout_scale(self) -> float: ...
    def get_size(self) -> tuple[int, int]: ...
    def outdate_layout(self) -> None: ...
    def use_layout(self) -> None: ...
    def fill_screen(self, fill: bool) -> None: ...
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Host(Protocol):
    """The owner of the stack of screens."""

    window: Window

    @property
    def device(self) -> Literal["keys", "mouse", "pad"]: ...
    @property
    def speed_unit(self) -> Literal["km/h", "mph"]: ...
    def push(self, screen: Any) -> None: ...
    def remove(self, screen: Any) -> None: ...


class Ui:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.paint = host.window.paint
        self.entry: TextEntry | None = None
        """Set while a field is being typed in."""
        self.hovered: Control | None = None
        self.focused: Control | None = None
        self.scrolls: dict[str, Scroll] = {}
        self.scroll: Scroll | None = None
        """The scrolling area that is being drawn."""
        self.controls: list[Control] = []
        self._names: Counter[str] = Counter()
        self._pressed: Control | None = None
        self._shows_focus = False

    @property
    def bounds(self) -> Rect:
        return self.host.window.bounds

    @property
    def pointer(self) -> Pointer:
        return self.host.window.pointer

    def begin(self, on_top: bool, navigable: bool) -> None:
        pointing = self.host.device == "mouse"
        self.hovered = self.at(self.pointer) if on_top and pointing else None
        self._shows_focus = on_top and navigable and not pointing
        self.controls = []
        self._names.clear()

    def add(self, control: Control) -> Control:
        """Declare a control, and learn from it whether it is hovered, focused or pressed."""
        control.identity = identity = (control.name, self._names[control.name])
        self._names[control.name] += 1
        control.shown = control.rect.intersection(self.paint.clip_rect)
        control.scroll = self.scroll
        control.pressed = _is(self._pressed, identity)
        control.hovered = _is(self._pressed or self.hovered, identity)
        control.focused = self._shows_focus and _is(self.focused, identity)
        self.controls.append(control)
        return control

    def block(self, rect: Rect) -> None:
        """Keep the mouse from whatever was drawn there before."""
        self.add(Control("", rect))

    def panel(self, rect: Rect, color: palette.Color = palette.PANEL) -> None:
        self.paint.rect(rect, color, theme.PANEL_RADIUS)
        self.block(rect)

    def end(self) -> None:
        """Carry the focus, a drag and the typing over to this frame's controls."""
        declared = {control.identity: control for control in self.controls}
        if self._pressed:
            self._pressed = declared.get(self._pressed.identity) or Control("", self._pressed.rect)
        if self.entry and self.entry.owner not in declared:
            self.entry = None
        same = declared.get(self.focused.identity) if self.focused else None
        self.focused = same if same and same.focusable else self._new_focus()

    def at(self, pointer: Pointer) -> Control | None:
        under = (c for c in reversed(self.controls) if c.shown.contains(pointer.x, pointer.y))
        return next(under, None)

    def press(self, pointer: Pointer) -> None:
        self._pressed = control = self.at(pointer)
        if control and control.focusable:
            self.focused = control
        if control and control.press:
            control.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._pressed and self._pressed.drag:
            self._pressed.drag(pointer)

    def release(self, pointer: Pointer) -> None:
        control, self._pressed = self._pressed, None
        if control is None:
            return
        if control.release:
            control.release(pointer)
        if control.activate and not control.press and control.shown.contains(pointer.x, pointer.y):
            control.activate()

    def wheel(self, pointer: Pointer, steps: float) -> bool:
        """Whether the pointer was over a control."""
        for control in reversed(self.controls):
            if control.wheel and control.shown.contains(pointer.x, pointer.y):
                control.wheel(steps)
                break
        return self.at(pointer) is not None

    def finish_typing(self) -> None:
        entry, self.entry = self.entry, None
        if entry and entry.text != entry.original:
            entry.commit(entry.text)

    def obey(self, command: Command) -> None:
        focused, choices = self.focused, self._focusable()
        if focused is None:
            return
        if command == "accept":
            if focused.activate:
                focused.activate()
        elif command in ("next", "previous"):
            step = 1 if command == "next" else -1
            self._focus(choices[(choices.index(focused) + step) % len(choices)])
        elif (
            command in ("left", "right") and focused.adjust and focused.adjusts[command == "right"]
        ):
            focused.adjust(1 if command == "right" else -1)
        elif found := neighbor(focused, choices, command):
            self._focus(found)
            if found.on_focus and found.scroll is focused.scroll:
                found.on_focus()

    def tab_from_field(self, command: Literal["next", "previous"], fields_only: bool) -> None:
        """Move on, and go on typing if that leads to another field."""
        for _ in self.controls:
            self.obey(command)
            if self.focused and self.focused.is_field:
                self.obey("accept")
            if self.entry or not fields_only:
                return

    def _focus(self, control: Control) -> None:
        self.focused = control
        if control.scroll:
            control.scroll.reveal(control.rect)

    def _focusable(self) -> list[Control]:
        return [control for control in self.controls if control.focusable]

    def _new_focus(self) -> Control | None:
        """The preferred control at first; later, the nearest to one that has gone."""
        if lost := self.focused:
            center = lost.rect.center
            return min(self._focusable(), key=lambda c: dist(c.rect.center, center), default=None)
        return min(self._focusable(), key=_focus_order, default=None)


def _focus_order(control: Control) -> tuple[bool, bool]:
    return not control.preferred, control.name == "Back"


def _is(control: Control | None, identity: Identity) -> bool:
    return control is not None and control.identity == identity
