from sandbox.scenery.course import ground_color, paint_patches

__all__ = ["draw_patches", "ground_color"]
draw_patches = paint_patches
