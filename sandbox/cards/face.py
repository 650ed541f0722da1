"""Lays out a card: words on the left, the map on the right."""

from PIL import Image, ImageDraw

from sandbox.cards.card_brush import CardCanvas
from sandbox.cards.card_map import draw_card_map, fit_view
from sandbox.cards.lettering import Block, fit, plain_font
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.text import clock_text, score_text
from sandbox.formats.privacy import for_sending
from sandbox.track.arrays import distinct
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import current_challenge
from sandbox.track.spec import TrackSpec

SIZE = (1280, 720)
_PANEL = 440
_LEFT = 44
_WIDTH = _PANEL - 2 * _LEFT
_FOOTER = 648
_ROW = 88
_CREDIT_WIDTH = 560
_PLATE = palette.fade(palette.BACKDROP, 0.8)


def draw_card(spec: TrackSpec, *, keep_names: bool = False) -> Image.Image:
    spec = spec if keep_names else for_sending(spec)
    track = Track(spec)
    map_size = (SIZE[0] - _PANEL, SIZE[1])
    view = fit_view(track, map_size)
    card = Image.new("RGB", SIZE, palette.BACKDROP[:3])
    card.paste(draw_card_map(track, view, map_size), (_PANEL, 0))
    card.paste(_emblem(), (_LEFT, 45))
    draw = ImageDraw.Draw(card, "RGBA")
    _scale_bar(draw, view.scale)
    _credit(draw, spec.credit)
    _heading(draw, spec, bottom=_figures(draw, track))
    _footer(draw)
    return card


def _emblem() -> Image.Image:
    canvas = CardCanvas((38, 15), palette.BACKDROP)
    for x in (0, 12, 24):
        canvas.polygon([x + 5, x + 12, x + 7 + 15j, x + 15j], palette.ACCENT)
    return canvas.picture()


def _heading(draw: ImageDraw.ImageDraw, spec: TrackSpec, bottom: int) -> None:
    _label(draw, "Drift Sandbox", _LEFT + 48, 44, palette.ACCENT)

    name = fit(spec.name, range(64, 31, -4), _WIDTH, 2, bold=True)
    if name.font.size < 40:
        name = fit(spec.name, range(40, 27, -4), _WIDTH, 4, bold=True)
    if not name.lines:
        name = fit("Drift track", range(56, 57), _WIDTH, 1, bold=True)
    y = _write(draw, name, 96, 1.08, palette.TEXT) + 12
    author = fit(f"by {spec.author}", range(24, 17, -2), _WIDTH, 1, bold=False)
    if author.lines != ["by"]:
        y = _write(draw, author, y, 1.3, palette.TEXT)
    y += 18
    if (room := (bottom - 16 - y) // 27) > 0:
        words = fit(spec.description, range(19, 20), _WIDTH, room, bold=False)
        _write(draw, words, y, 27 / 19, palette.MUTED)


def _figures(draw: ImageDraw.ImageDraw, track: Track) -> int:
    """Rows of two figures, standing on the footer. Gives the height at which they begin."""
    length = f"{track.length:.0f} m" if track.length < 999.5 else f"{track.length / 1000:.2f} km"
    kind = "Loop" if track.closed else "Point to point" if track.has_road else "Gymkhana"
    rows = [({kind: length, "Surface": _surface(track)}, False)]
    place = {"Setting": track.spec.theme.capitalize()} if track.spec.theme else {}
    if track.height >= 1:
        place["Height"] = f"{track.height:.0f} m"
    if place:
        rows.append((place, False))
    if targets := _targets(track.spec):
        rows.append((targets, True))
    top = _FOOTER - _ROW * len(rows) - 8
    for index, (figures, is_target) in enumerate(rows):
        y = top + index * _ROW
        for column, (label, figure) in enumerate(figures.items()):
            x = _LEFT + column * (_WIDTH // 2 + 10)
            _label(draw, label, x, y + 8, palette.MUTED)
            font = fit(figure, range(36, 11, -2), _WIDTH / 2 - 10, 1, bold=True).font
            draw.text(
                (x, y + 64), figure, palette.ACCENT if is_target else palette.TEXT, font, "ls"
            )
    return top


def _surface(track: Track) -> str:
    """The one that most of the road has."""
    surfaces = track.line.surface
    return str(max(distinct(surfaces), key=lambda name: (surfaces == name).sum())).capitalize()


def _targets(spec: TrackSpec) -> dict[str, str]:
    """Nothing if the road has changed since the author's run."""
    targets = {}
    if challenge := current_challenge(spec):
        if challenge.time:
            targets["Time to beat"] = clock_text(challenge.time)
        if challenge.score:
            targets["Score to beat"] = score_text(challenge.score, judged=challenge.judged)
    return targets


def _footer(draw: ImageDraw.ImageDraw) -> None:
    draw.rectangle((0, _FOOTER, _PANEL - 1, SIZE[1]), palette.PANEL)
    middle = (_FOOTER + SIZE[1]) // 2
    font = plain_font(16, bold=False)
    draw.text((_LEFT, middle - 11), "The track is inside this picture.", palette.TEXT, font, "lm")
    draw.text(
        (_LEFT, middle + 11), "Drop the file on the game to drive it.", palette.MUTED, font, "lm"
    )


def _scale_bar(draw: ImageDraw.ImageDraw, scale: float) -> None:
    lengths = (step * 10**power for power in range(5) for step in (1, 2, 5))
    meters = next(length for length in lengths if length * scale >= 50)
    color, font = palette.TEXT, plain_font(14, bold=True)
    right, y = SIZE[0] - 24, SIZE[1] - 20
    left = right - round(meters * scale)
    words = font.getlength(f"{meters:,} m")
    draw.rounded_rectangle((left - words - 18, y - 16, right + 10, y + 10), 6, _PLATE)
    draw.line([(left, y - 6), (left, y), (right, y), (right, y - 6)], color, width=2)
    draw.text((left - 8, y + 2), f"{meters:,} m", color, font, "rs")


def _credit(draw: ImageDraw.ImageDraw, credit: str) -> None:
    """On the map, where a map's source is named."""
    block = fit(credit, range(14, 10, -1), _CREDIT_WIDTH, 3, bold=False)
    if block.lines:
        left, bottom, step = _PANEL + 24, SIZE[1] - 14, block.font.size + 4
        top, width = bottom - step * len(block.lines), max(map(block.width_of, block.lines))
        draw.rounded_rectangle((left - 10, top - 4, left + width + 10, bottom + 4), 6, _PLATE)
        for row, line in enumerate(block.lines):
            block.write(draw, (left, top + step * (row + 0.5)), line, palette.TEXT, "lm")


def _label(draw: ImageDraw.ImageDraw, text: str, x: float, y: int, color: Color) -> None:
    """Small capitals, spaced out."""
    font = plain_font(15, bold=True)
    for letter in text.upper():
        draw.text((x, y), letter, color, font)
        x += font.getlength(letter) + 1.6


def _write(draw: ImageDraw.ImageDraw, block: Block, y: int, leading: float, color: Color) -> int:
    """Gives the height at which the block ends."""
    for line in block.lines:
        block.write(draw, (_LEFT, y), line, color)
        y += round(block.font.size * leading)
    return y
