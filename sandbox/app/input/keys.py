"""Keys by name: as the settings file spells them, and as the screen shows them."""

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
