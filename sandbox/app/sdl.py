"""SDL 2, which has the sound card, the pads and the wheels. The window stays pyglet's."""

import warnings

with warnings.catch_warnings(action="ignore"):  # it announces where its library came from
    import sdl2

__all__ = ["sdl2", "start"]


def start(subsystem: int) -> bool:
    """Whether this machine has it."""
    sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")
    return bool(sdl2.SDL_InitSubSystem(subsystem) == 0)
