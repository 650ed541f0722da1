"""What a key or a pad button can do while driving, and which does it at first."""

from typing import Literal, NamedTuple

Action = Literal[
    "throttle", "brake", "left", "right", "handbrake", "clutch", "shift_up", "shift_down",
    "gearbox", "reset", "restart", "rewind", "why", "assist", "robot", "swap", "quick_setup",
    "zoom_in", "zoom_out", "arrows", "grip_view", "mute",
    "pause", "edit", "picker", "garage", "help",
]  # fmt: skip
Group = Literal["Car", "Run", "View", "Screens"]

KEYS_PER_ACTION = 2


class About(NamedTuple):
    group: Group
    title: str
    keys: tuple[str, ...]
    pad: str | None = None
    """A name from `pad.LABELS`."""


ACTIONS: dict[Action, About] = {
    "throttle": About("Car", "Throttle", ("UP", "W"), "righttrigger"),
    "brake": About("Car", "Brake, reverse", ("DOWN", "S"), "lefttrigger"),
    "left": About("Car", "Steer left", ("LEFT", "A"), "stick_left"),
    "right": About("Car", "Steer right", ("RIGHT", "D"), "stick_right"),
    "handbrake": About("Car", "Handbrake", ("SPACE", "LSHIFT"), "a"),
    "clutch": About("Car", "Clutch", ("C",), "x"),
    "shift_up": About("Car", "Shift up", ("E",), "rightshoulder"),
    "shift_down": About("Car", "Shift down", ("Q",), "leftshoulder"),
    "gearbox": About("Car", "Automatic or manual", ("M",)),
    "reset": About("Run", "Back on the road", ("R",), "y"),
    "restart": About("Run", "Restart", ("ENTER",), "down"),
    "rewind": About("Run", "Rewind (hold)", ("BACKSPACE",), "b"),
    "why": About("Run", "Why did I spin?", ("Y",), "up"),
    "assist": About("Run", "Assist level", ("F",), "left"),
    "robot": About("Run", "Let the robot drive", ("B",), "right"),
    "swap": About("Run", "Swap setups A and B", ("X",)),
    "quick_setup": About("Run", "Quick setup", ("O",)),
    "zoom_in": About("View", "Zoom in", ("PLUS", "EQUAL"), "look_up"),
    "zoom_out": About("View", "Zoom out", ("MINUS", "NUM_SUBTRACT"), "look_down"),
    "arrows": About("View", "Wheel arrows", ("V",), "leftstick"),
    "grip_view": About("View", "Grip and slip ratio", ("I",), "rightstick"),
    "mute": About("View", "Mute", ("N",)),
    "pause": About("Screens", "Menu", ("ESCAPE", "P"), "start"),
    "edit": About("Screens", "Edit the track", ("TAB",)),
    "picker": About("Screens", "Tracks and cars", ("T",), "back"),
    "garage": About("Screens", "Garage", ("G",)),
    "help": About("Screens", "Help", ("F1",)),
}
