"""The driving actions, the names of keys, and which key or pad button does what."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pyglet.window import key

_LABELS = {
    key.LEFT: "←", key.RIGHT: "→", key.UP: "↑", key.DOWN: "↓",
    key.ESCAPE: "Esc", key.ENTER: "Enter", key.EQUAL: "=", key.MINUS: "−",
    key.LSHIFT: "Shift", key.LCTRL: "Ctrl", key.LALT: "Alt",
    key.RSHIFT: "R Shift", key.RCTRL: "R Ctrl", key.RALT: "R Alt",
    key.NUM_ADD: "Num +", key.NUM_SUBTRACT: "Num −", key.PAGEUP: "PgUp", key.PAGEDOWN: "PgDn",
}  # fmt: skip


def is_shortcut(modifiers: int) -> bool:
    """Whether Ctrl is down, or Command on a Mac."""
    return bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND))


def name_of(symbol: int) -> str:
    """pyglet's name for a key, or `#` and its number if it has none, as for ù or ö."""
    name = key.symbol_string(symbol)
    return name.lstrip("_") if hasattr(key, name) else f"#{symbol}"


def symbol_of(name: str) -> int:
    """Raises ValueError for a name that no key has."""
    if name.startswith("#") and name[1:].isdecimal():
        return int(name[1:])
    symbol = getattr(key, f"_{name}" if name.isdecimal() else name.upper(), None)
    if not isinstance(symbol, int):
        raise ValueError(f"there is no key named {name!r}")
    return symbol


def label_of(symbol: int) -> str:
    if symbol in _LABELS:
        return _LABELS[symbol]
    if key.SPACE < symbol <= 0xFF:  # these symbols are Latin-1
        return chr(symbol).upper()
    if scan_code := symbol >> 32:  # see key.user_key
        return f"Key {scan_code}"
    return name_of(symbol).replace("_", " ").title()


Action = Literal[
    "throttle", "brake", "left", "right", "handbrake", "clutch", "shift_up", "shift_down",
    "gearbox", "reset", "restart", "rewind", "why", "assist", "robot", "swap", "quick_setup",
    "send", "camera", "hud", "guides", "zoom_in", "zoom_out", "arrows", "grip_view", "graph_size",
    "mute", "pause", "edit", "picker", "garage", "school", "career", "help",
]  # fmt: skip
Group = Literal["Car", "Run", "View", "Game"]

KEYS_PER_ACTION = 2
DRIVING: tuple[Action, ...] = "throttle", "left", "brake", "right"
"""In the order of WASD."""


class ActionInfo(NamedTuple):
    group: Group
    title: str
    keys: tuple[str, ...]
    pad: str | None = None
    """A name from `pad.LABELS`."""


ACTIONS: dict[Action, ActionInfo] = {
    "throttle": ActionInfo("Car", "Throttle", ("UP", "W"), "righttrigger"),
    "brake": ActionInfo("Car", "Brake, reverse", ("DOWN", "S"), "lefttrigger"),
    "left": ActionInfo("Car", "Steer left", ("LEFT", "A"), "stick_left"),
    "right": ActionInfo("Car", "Steer right", ("RIGHT", "D"), "stick_right"),
    "handbrake": ActionInfo("Car", "Handbrake", ("SPACE", "LSHIFT"), "a"),
    "clutch": ActionInfo("Car", "Clutch", ("C",), "x"),
    "shift_up": ActionInfo("Car", "Shift up", ("E",), "rightshoulder"),
    "shift_down": ActionInfo("Car", "Shift down", ("Q",), "leftshoulder"),
    "gearbox": ActionInfo("Car", "Automatic or manual", ("M",)),
    "reset": ActionInfo("Run", "Back on the road", ("R",), "y"),
    "restart": ActionInfo("Run", "Restart", ("ENTER",), "down"),
    "rewind": ActionInfo("Run", "Rewind (hold)", ("BACKSPACE",), "b"),
    "why": ActionInfo("Run", "Why did I spin?", ("Y",), "up"),
    "assist": ActionInfo("Run", "Assist level", ("F",), "left"),
    "robot": ActionInfo("Run", "Let the robot drive", ("B",), "right"),
    "swap": ActionInfo("Run", "Swap setups A and B", ("X",)),
    "quick_setup": ActionInfo("Run", "Quick setup", ("O",)),
    "send": ActionInfo("Run", "Send my event run", ("F2",)),
    "camera": ActionInfo("View", "Camera", ("J",), "rightstick"),
    "hud": ActionInfo("View", "Instruments", ("U",), "leftstick"),
    "guides": ActionInfo("View", "Driving guides", ("F3",)),
    "zoom_in": ActionInfo("View", "Zoom in", ("PLUS", "EQUAL"), "look_up"),
    "zoom_out": ActionInfo("View", "Zoom out", ("MINUS", "NUM_SUBTRACT"), "look_down"),
    "arrows": ActionInfo("View", "Wheel arrows", ("V",)),
    "grip_view": ActionInfo("View", "Tire view", ("I",)),
    "graph_size": ActionInfo("View", "Large or small graphs", ("L",)),
    "pause": ActionInfo("Game", "Menu", ("ESCAPE", "P"), "start"),
    "edit": ActionInfo("Game", "Edit the track", ("TAB",)),
    "picker": ActionInfo("Game", "Tracks and cars", ("T",), "back"),
    "garage": ActionInfo("Game", "Garage", ("G",)),
    "school": ActionInfo("Game", "Drift school", ("H",)),
    "career": ActionInfo("Game", "Career", ("K",)),
    "mute": ActionInfo("Game", "Mute", ("N",)),
    "help": ActionInfo("Game", "Help", ("F1",)),
}


Changes = Mapping[Action, tuple[str, ...]]

BY_POSITION = (key.W, key.A, key.S, key.D)
"""These default keys mean a place on the keyboard, whatever the layout puts there."""

SECOND_PLAYER_KEYS: dict[Action, list[int]] = {
    "throttle": [key.UP], "brake": [key.DOWN], "left": [key.LEFT], "right": [key.RIGHT],
    "handbrake": [key.RSHIFT, key.RCTRL], "clutch": [key.SLASH], "reset": [key.DELETE, key.NUM_0],
    "shift_up": [key.PERIOD], "shift_down": [key.COMMA], "assist": [key.END, key.NUM_1],
}  # fmt: skip
"""In split screen. The first player keeps the rest of the keyboard."""


def keys_by_action(
    changes: Changes, layout: Mapping[int, int] | None = None
) -> dict[Action, list[int]]:
    """A key that the changes give to one action no longer does its default one.

    `layout` gives the key that stands in for a default one.
    """
    moved = layout or {}
    taken = {symbol_of(name) for names in changes.values() for name in names}
    return {
        action: [symbol_of(name) for name in changes[action]]
        if action in changes
        else [
            stand_in
            for symbol in map(symbol_of, about.keys)
            if (stand_in := moved.get(symbol, symbol)) not in taken
        ]
        for action, about in ACTIONS.items()
    }


def rebind(changes: Changes, action: Action, slot: int, symbol: int | None) -> Changes:
    """Put a key in one of an action's slots, taking it from where it was. None empties the slot."""
    bound = keys_by_action(changes)
    before, after = bound[action][:slot], bound[action][slot + 1 :]
    bound = {other: [s for s in symbols if s != symbol] for other, symbols in bound.items()}
    bound[action] = [s for s in dict.fromkeys((*before, symbol, *after)) if s is not None]
    defaults = keys_by_action({})
    return {a: tuple(map(name_of, keys)) for a, keys in bound.items() if keys != defaults[a]}


PadChanges = Mapping[Action, str]
"""An empty name leaves an action without a button."""


def buttons_by_action(changes: PadChanges) -> dict[Action, str]:
    """A button that the changes give to one action no longer does its default one."""
    taken = set(changes.values())
    defaults = {a: about.pad for a, about in ACTIONS.items() if about.pad not in taken}
    return {action: name for action, name in {**defaults, **changes}.items() if name}


def rebind_pad(changes: PadChanges, action: Action, name: str | None) -> PadChanges:
    """Give an action a button, taking it from where it was. None leaves it without."""
    bound = {a: button for a, button in buttons_by_action(changes).items() if button != name}
    bound[action] = name or ""
    return {
        a: bound.get(a, "") for a, about in ACTIONS.items() if bound.get(a, "") != (about.pad or "")
    }
