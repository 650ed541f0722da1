"""Draws docs/images/themes.jpg: the same five points in each theme."""

from pathlib import Path
from typing import get_args

from PIL import Image, ImageDraw

from sandbox.cards.card_brush import CardView
from sandbox.cards.card_map import draw_map
from sandbox.cards.lettering import plain_font
from sandbox.core import palette
from sandbox.track.compiled import Track
from sandbox.track.spec import Point, Theme, TrackSpec

POINTS = ((0, 0, 0), (110, 0, 0), (130, 65, 5), (60, 55, 8), (-10, 80, 4))
WIDTH, HEIGHT = 520, 360
VIEW = CardView(2.4, 115 + 272j)


def main() -> None:
    gallery = Image.new("RGB", (3 * WIDTH, 2 * HEIGHT))
    points = tuple(Point(x=x, y=y, z=z) for x, y, z in POINTS)
    for number, theme in enumerate(get_args(Theme)):
        track = Track(TrackSpec(name=theme, theme=theme, points=points))
        picture = draw_map(track, VIEW, (WIDTH, HEIGHT))
        draw = ImageDraw.Draw(picture)
        draw.rounded_rectangle((10, 10, 94, 38), 6, palette.BACKDROP)
        draw.text((52, 24), theme, palette.TEXT, plain_font(17, bold=True), "mm")
        gallery.paste(picture, (number % 3 * WIDTH, number // 3 * HEIGHT))
    gallery.save(Path(__file__).parents[1] / "docs" / "images" / "themes.jpg", quality=88)


if __name__ == "__main__":
    main()
