"""What one view in perspective is drawn on, before it is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arcade import gl
from pyglet import gl as native

from sandbox.core.palette import Color
from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.programs import BLEND


class Film:
    def __init__(self) -> None:
        self._key: object = None

    def expose(
        self, paint: Painter, rect: Rect, samples: int, background: Color, draw: Callable[[], None],
        resolution: float = 1.0,
    ) -> None:  # fmt: skip
        """`draw` starts with the depth test on, and back faces and blending off."""
        context, scale = paint.context, paint.scale
        left, top, right, bottom = (
            round(edge * scale) for edge in (rect.x, rect.y, rect.right, rect.bottom)
        )
        size = (
            max(round((right - left) * resolution), 1),
            max(round((bottom - top) * resolution), 1),
        )
        samples = min(samples, context.info.MAX_SAMPLES)
        if self._key != (size, samples):
            self._key, self._target = (
                (size, samples),
                RenderTarget(context, size, depth=not samples),
            )
            self._sampled = _multisampled(context, size, samples) if samples else None

        def fill() -> None:
            framebuffer, blend_func = self._sampled or self._target.framebuffer, context.blend_func
            with (
                framebuffer.activate(),
                context.enabled_only(context.DEPTH_TEST, context.CULL_FACE),
            ):
                native.glScissor(0, 0, *size)
                framebuffer.clear(color=background)
                draw()
            context.blend_func = blend_func
            if self._sampled:
                _resolve(self._sampled, self._target.framebuffer)
            native.glFlush()  # so that it is filled in while the rest of the frame is put together

        on_pixels = Rect(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale)
        paint.scene(self._target, on_pixels, fill)


@contextmanager
def translucent(context: gl.Context) -> Iterator[None]:
    """For what is blended over the solid things, and hides nothing itself."""
    with context.enabled_only(context.DEPTH_TEST, context.BLEND):
        context.blend_func, context.active_framebuffer.depth_mask = BLEND, False
        yield
        context.active_framebuffer.depth_mask = True


def _multisampled(context: gl.Context, size: tuple[int, int], samples: int) -> gl.Framebuffer:
    # Arcade's depth textures take no samples, so one channel of floats is stored again as depth.
    depth = context.texture(size, components=1, samples=samples)
    depth.use(0)
    native.glTexImage2DMultisample(
        native.GL_TEXTURE_2D_MULTISAMPLE, samples, native.GL_DEPTH_COMPONENT24, *size, True
    )
    colors = context.texture(size, samples=samples)
    return context.framebuffer(color_attachments=[colors], depth_attachment=depth)


def _resolve(source: gl.Framebuffer, target: gl.Framebuffer) -> None:
    """Into the framebuffer that is active."""
    native.glBindFramebuffer(native.GL_READ_FRAMEBUFFER, source.glo)  # type: ignore[attr-defined]
    box = 0, 0, *target.size
    native.glBlitFramebuffer(*box, *box, native.GL_COLOR_BUFFER_BIT, native.GL_NEAREST)
    native.glBindFramebuffer(native.GL_READ_FRAMEBUFFER, target.glo)  # type: ignore[attr-defined]
