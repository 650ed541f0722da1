"""The settings of pyglet and the garbage collector. Import it before Arcade."""

import gc

import pyglet

# pyglet otherwise asks for errors after every OpenGL call, at a tenth of a frame's Python time.
pyglet.options.debug_gl = False
# The game's sound goes through SDL, so pyglet need not open the sound card as well.
pyglet.options.audio = ("silent",)
# Young objects are searched less often than usual, and older ones about as often. Most are frames
# of a run, which are kept for seconds, so searching them frees nothing.
gc.set_threshold(4000, 0)
