"""Which keys do what: the defaults, under the changes that the settings hold."""

from collections.abc import Mapping

from sandbox.app.input.actions import ACTIONS, Action
from sandbox.app.input.keys import name_of, symbol_of

Changes = Mapping[Action, tuple[str, ...]]

AZERTY: Changes = {"throttle": ("UP", "Z"), "left": ("LEFT", "Q"), "shift_down": ("A",)}
"""Puts the driving keys where WASD, Q and E are on a QWERTY keyboard."""


def keys_by_action(changes: Changes) -> dict[Action, list[int]]:
    """A key that the changes give to one action no longer does its default one."""
    taken = {symbol_of(name) for names in changes.values() for name in names}
    return {
        action: [symbol_of(name) for name in changes[action]]
        if action in changes
        else [symbol for symbol in map(symbol_of, about.keys) if symbol not in taken]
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
