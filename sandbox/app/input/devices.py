"""What each player is pressing, on whichever device."""

from typing import TYPE_CHECKING, Literal

from pyglet.window import key

from sandbox.app.input import bindings, pad
from sandbox.app.input.bindings import BY_POSITION, SECOND_PLAYER_KEYS, Action, label_of
from sandbox.app.input.wheel import SteeringWheel
from sandbox.app.input.wheel_bindings import GEARS
from sandbox.app.platforms import Platform, this_platform
from sandbox.app.settings import Settings
from sandbox.core.controls import Controls

if TYPE_CHECKING:
    from sandbox.app.input.joysticks import Joystick, Joysticks


class PlayerInput:
    """One player's keys, pads and wheel, as the level of each action."""

    def __init__(self, devices: "Input", index: int, players: int) -> None:
        self._devices, self._index, self._players = devices, index, players

    @property
    def own_pads(self) -> list[pad.Pad]:
        """Two players get a pad each. A single pad goes to the second, to free the keyboard."""
        pads = self._devices.pads.connected
        if self._players == 1:
            return pads
        return pads[: self._index] if len(pads) == 1 else pads[self._index : self._index + 1]

    @property
    def own_wheel(self) -> SteeringWheel | None:
        """It is the first player's."""
        return None if self._index else self._devices.wheel

    @property
    def name(self) -> str:
        if self.own_wheel and self.own_wheel.is_connected:
            return "Wheel"
        if self.own_pads:
            return f"Pad {self._devices.pads.connected.index(self.own_pads[0]) + 1}"
        return "".join(map(self.label, bindings.DRIVING))

    def keys_for(self, action: Action) -> list[int]:
        if self._index:
            return SECOND_PLAYER_KEYS.get(action, [])
        keys = self._devices.keys[action]
        if self._players == 1:
            return keys
        return [k for k in keys if not any(k in taken for taken in SECOND_PLAYER_KEYS.values())]

    def is_key_down(self, action: Action) -> bool:
        return not self._devices.keys_down.isdisjoint(self.keys_for(action))

    def level(self, action: Action) -> float:
        """From 0 to 1: a key is all or nothing, and a stick or a pedal anything between."""
        if self.is_key_down(action):
            return 1.0
        name = self._devices.pad_buttons.get(action, "")
        levels = [each.levels.get(name, 0.0) for each in self.own_pads]
        return max([*levels, self.own_wheel.levels.get(action, 0.0) if self.own_wheel else 0.0])

    def held(self, action: Action) -> bool:
        return self.level(action) > 0.5

    def controls(self) -> Controls:
        """Without a wheel's angle and gear, which do not spring back when let go."""
        return Controls(
            steer=self.level("left") - self.level("right"),
            throttle=self.level("throttle"),
            brake=self.level("brake"),
            handbrake=self.level("handbrake"),
            clutch=self.level("clutch"),
        )

    def label(self, action: Action) -> str:
        """What to press for an action on the device in use. Empty if nothing does it."""
        if (wheel := self.own_wheel) and wheel.steers:
            if action in ("left", "right"):
                return "Wheel" if action == "left" else ""
            if action in wheel.levels:
                binding = wheel.settings.controls[action]
                return action.capitalize() if binding.is_axis else binding.label
        elif self._uses_pad and (name := self._devices.pad_buttons.get(action)):
            return pad.LABELS[name]
        return next(map(label_of, self.keys_for(action)), "")

    def rumble(self, strength: float) -> None:
        """Call each frame for as long as it should last. A pad lying on the desk stays still."""
        for each in self.own_pads if self._uses_pad else ():
            each.rumble(strength * self._devices.rumble_strength)

    @property
    def _uses_pad(self) -> bool:
        if not self.own_pads or (self.own_wheel and self.own_wheel.steers):
            return False
        return self._players > 1 or self._devices.last_used == "pad"


class Input(PlayerInput):
    """Every device, which is also what a lone player has."""

    def __init__(self, settings: Settings, source: pad.PadSource | None) -> None:
        super().__init__(self, index=0, players=1)
        self.platform: Platform = this_platform()
        self._source, self._polls = source, 0
        self._found: Joysticks | None = None
        self.joysticks: list[Joystick] = []
        self.pads = pad.Pads()
        self.wheel = SteeringWheel()
        self.keys_down: set[int] = set()
        self.last_used: Literal["keys", "mouse", "pad"] = "keys"
        """A wheel's buttons count as a pad's."""
        self.players = 1
        """Two in split screen, when the second player's keys come first."""
        self.last_player = 0
        """Whose key or button named the latest action."""
        self._layout: dict[int, int] = {}
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self.keys = {
            action: [self.platform.latin(symbol) for symbol in symbols]
            for action, symbols in bindings.keys_by_action(settings.keys, self._layout).items()
        }
        self.pad_buttons = bindings.buttons_by_action(settings.pad_buttons)
        self.rumble_strength = settings.rumble
        self.wheel.settings = settings.wheel

    @property
    def is_button_held(self) -> bool:
        """On a pad or a wheel. A lever left in gear does not count."""
        return bool(self.pads.held or self.wheel.held.difference(GEARS))

    def poll(self, seconds: float) -> tuple[list[tuple[pad.Pad, str]], list[str]]:
        """What has gone down on the pads, and on the wheel. A device is never both."""
        self._polls += 1
        if self._source and self._polls == 2:  # the search can be slow, so a picture comes first
            self._found = self._source()
        self.joysticks = self._found.poll() if self._found else []
        wheel_ids = self.wheel.settings.devices
        pads = [each for each in self.joysticks if each.id not in wheel_ids]
        on_pads = self.pads.poll(pads, seconds, self._settings.dead_zone)
        on_wheel = self.wheel.poll([each for each in self.joysticks if each not in pads], seconds)
        first = self.player(0, self.players)
        if first.held("left") or first.held("right"):
            self.wheel.put_down()
        return on_pads, on_wheel

    def close(self) -> None:
        if self._found:
            self._found.close()

    def player(self, index: int, of: int = 2) -> PlayerInput:
        return PlayerInput(self, index, of)

    def learn_layout(self, position: int | None, symbol: int) -> None:
        """Given that the key in QWERTY's `position` sends a symbol, let WASD follow its place.

        The action that had the symbol gets the one that is set free, so each keeps a key.
        """
        if position in BY_POSITION and (freed := self._layout.get(position, position)) != symbol:
            holder = next((k for k, sent in self._layout.items() if sent == symbol), symbol)
            self._layout |= {holder: freed, position: symbol}
            self.configure(self._settings)

    def is_chord(self, modifiers: int) -> bool:
        """Whether Ctrl is held for a shortcut, and not as a control such as the handbrake."""
        held = self.keys_down & {key.LCTRL, key.RCTRL}
        players = (self.player(index, self.players) for index in range(self.players))
        bound = (player.keys_for(action) for player in players for action in self.keys)
        return bindings.is_shortcut(modifiers) and all(map(held.isdisjoint, bound))

    def action_of_key(self, symbol: int) -> Action | None:
        for index in reversed(range(self.players)):
            for action in self.keys:
                if symbol in self.player(index, self.players).keys_for(action):
                    self.last_player = index
                    return action
        return None

    def action_of_button(self, source: pad.Pad, name: str) -> Action | None:
        self.last_player = int(self.players > 1 and source in self.player(1).own_pads)
        return next((action for action, own in self.pad_buttons.items() if own == name), None)
