"""A steering wheel's motor, through SDL's constant force."""

from typing import Any

from sandbox.app.sdl import sdl2
from sandbox.core.maths import clamp

_FULL = 0x7FFF


class Motor:
    def __init__(self, haptic: Any) -> None:
        self._haptic = haptic
        self._effect = sdl2.SDL_HapticEffect(type=sdl2.SDL_HAPTIC_CONSTANT)
        # SDL names where a force comes from. Along this axis that is the right, so a positive
        # level turns the wheel to the left.
        self._effect.constant.direction.type = sdl2.SDL_HAPTIC_STEERING_AXIS
        self._effect.constant.direction.dir[0] = 1
        self._effect.constant.length = 1  # some drivers take 0 for endless
        self._slot = sdl2.SDL_HapticNewEffect(haptic, self._effect)
        self._is_running = False

    @classmethod
    def of(cls, joystick: Any) -> "Motor | None":
        """None if it has no motor that can push steadily."""
        haptic = sdl2.SDL_HapticOpenFromJoystick(joystick)
        if not haptic:
            return None
        if sdl2.SDL_HapticQuery(haptic) & sdl2.SDL_HAPTIC_CONSTANT:
            motor = cls(haptic)
            if motor._slot >= 0:
                sdl2.SDL_HapticSetAutocenter(haptic, 0)  # its spring would fight the road
                return motor
        sdl2.SDL_HapticClose(haptic)
        return None

    def push(self, leftward: float, seconds: float) -> None:
        """With a share of its strength."""
        self._effect.constant.length = round(seconds * 1000)
        self._effect.constant.level = round(clamp(leftward, -1.0, 1.0) * _FULL)
        self._is_running = True
        if sdl2.SDL_HapticUpdateEffect(self._haptic, self._slot, self._effect) < 0:
            self.stop()  # rather than repeat an outdated force
        else:
            sdl2.SDL_HapticRunEffect(self._haptic, self._slot, 1)

    def stop(self) -> None:
        if self._is_running:
            sdl2.SDL_HapticStopEffect(self._haptic, self._slot)
        self._is_running = False

    def close(self) -> None:
        self.stop()
        sdl2.SDL_HapticClose(self._haptic)
