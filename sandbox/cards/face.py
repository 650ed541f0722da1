"""Lays out a card: words and the QR code on the left, the map and its figures on the right."""

from PIL import Image, ImageDraw, ImageOps

from sandbox.cards.card_brush import CardCanvas
from sandbox.cards.card_map import draw_card_map, fit_view
from sandbox.cards.lettering import Block, fit
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.text import clock_text, score_text
from sandbox.core.typefaces import plain_font
from sandbox.formats.codes import pixel_code
from sandbox.formats.privacy import for_sending
from sandbox.formats.qr import qr_picture
from sandbox.modes.catalog import MODES
from sandbox.track.arrays import distinct
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import current_challenge
from sandbox.track.layouts import course_of
from sandbox.track.spec import TrackSpec

SIZE = (1280, 720)
_PANEL = 440
_LEFT = 44
_WIDTH = _PANEL - 2 * _LEFT
_MAP = (SIZE[0] - _PANEL, 624)
_FOOT = SIZE[1] - 32
_MODULE = 2
"""Pixels. It is 1.6 on a card that was scaled to 1,024 wide, and much less cannot be read."""
_QUIET_ZONE = 4 * _MODULE
_QR_GROUND = palette.mix(palette.MUTED, palette.TEXT, 0.6)
_CREDIT_WIDTH = 560
_PLATE = palette.fade(palette.BACKDROP, 0.8)


def draw_card(
    spec: TrackSpec, *, keep_names: bool = False, run_is_from_other_physics: bool = False
) -> Image.Image:
    code = pixel_code(spec, keep_names=keep_names).data
    spec = spec if keep_names else for_sending(spec)
    track = Track(course_of(spec, spec.event.layout, spec.event.reverse) if spec.event else spec)
    view = fit_view(track, _MAP)
    card = Image.new("RGB", SIZE, palette.BACKDROP[:3])
    card.paste(draw_card_map(track, view, _MAP), (_PANEL, 0))
    card.paste(_emblem(), (_LEFT, 45))
    draw = ImageDraw.Draw(card, "RGBA")
    _scale_bar(draw, view.scale)
    _credit(draw, spec.credit)
    _figures(draw, track, run_is_from_other_physics)
    _heading(draw, track.spec, bottom=_qr_code(card, draw, code))
    return card


def _emblem() -> Image.Image:
    canvas = CardCanvas((38, 15), palette.BACKDROP)
    for x in (0, 12, 24):
        canvas.polygon([x + 5, x + 12, x + 7 + 15j, x + 15j], palette.ACCENT)
    return canvas.picture()


def _heading(draw: ImageDraw.ImageDraw, spec: TrackSpec, bottom: int) -> None:
    """What does not fit above `bottom` is left out, from the end."""
    event = spec.event
    _label(draw, "Drift Sandbox" + " event" * bool(event), _LEFT + 48, 44, palette.ACCENT)

    is_tight = bottom < 400
    name = fit(spec.name, range(44 if is_tight else 60, 31, -4), _WIDTH, 2, bold=True)
    if name.font.size < 40:
        name = fit(spec.name, range(36, 23, -4), _WIDTH, 3, bold=True)
    if not name.lines:
        name = fit("Drift track", range(56, 57), _WIDTH, 1, bold=True)
    y = _write(draw, name, 88, 1.08, palette.TEXT) + 12
    if event:
        title = " by ".join(
            filter(None, (event.name or "Hosted" * bool(event.author), event.author))
        )
        rules = f"{MODES[event.mode].title} in {event.car.name}, {event.assist_text}"
        paragraphs = [(rules, 22, 3, palette.ACCENT), (title, 19, 2, palette.TEXT)]
    else:
        paragraphs = [(f"by {spec.author}" if spec.author.strip() else "", 22, 1, palette.TEXT)]
    for text, size, most, color in (*paragraphs, (spec.description, 19, 8, palette.MUTED)):
        if text and (room := min(most, int((bottom - 12 - y) / (size * 1.35)))) > 0:
            block = fit(text, range(size, size + 1), _WIDTH, room, bold=False)
            y = _write(draw, block, y, 1.35, color) + 12


def _qr_code(card: Image.Image, draw: ImageDraw.ImageDraw, code: bytes | None) -> int:
    """In the panel's foot, under a line that says what to do. Gives the height of that line."""
    top, advice = _FOOT, "Send it as a file, and drop that on the game."
    if code:
        modules = qr_picture(code)
        side = modules.width * _MODULE
        top, advice = _FOOT - side - 2 * _QUIET_ZONE, "Drop this picture on the game to drive it."
        draw.rounded_rectangle(
            (_LEFT, top, _LEFT + side + 2 * _QUIET_ZONE - 1, _FOOT - 1), 6, _QR_GROUND
        )
        enlarged = modules.resize((side, side), Image.Resampling.NEAREST)
        inked = ImageOps.colorize(enlarged, palette.BACKDROP[:3], _QR_GROUND[:3])
        card.paste(inked, (_LEFT + _QUIET_ZONE, top + _QUIET_ZONE))
    draw.text((_LEFT, top - 14), advice, palette.MUTED, plain_font(16, bold=False), "ls")
    return top - 32


def _figures(draw: ImageDraw.ImageDraw, track: Track, run_is_old: bool) -> None:
    """In a row under the map."""
    length = f"{track.length:.0f} m" if track.length < 999.5 else f"{track.length / 1000:.2f} km"
    kind = "Loop" if track.closed else "Point to point" if track.has_road else "Gymkhana"
    figures = {kind: length, "Surface": _surface(track)}
    if track.spec.theme:
        figures["Setting"] = track.spec.theme.capitalize()
    if track.height >= 1:
        figures["Height"] = f"{track.height:.0f} m"
    targets = _targets(track.spec, run_is_old)
    draw.rectangle((_PANEL, _MAP[1], *SIZE), palette.PANEL)
    step = (_MAP[0] - 56 - 36 * bool(targets)) / max(len(figures) + len(targets), 4)
    for column, (label, figure) in enumerate((figures | targets).items()):
        x, color = _PANEL + 28 + column * step, palette.ACCENT if label in targets else palette.TEXT
        _label(draw, label, x, _MAP[1] + 18, palette.MUTED)
        room = step + 36 if label in targets else step - 16
        font = fit(figure, range(32, 11, -2), room, 1, bold=True).font
        draw.text((x, _MAP[1] + 74), figure, color, font, "ls")


def _surface(track: Track) -> str:
    """The one that most of the road has."""
    surfaces = track.line.surface
    return str(max(distinct(surfaces), key=lambda name: (surfaces == name).sum())).capitalize()


def _targets(spec: TrackSpec, run_is_old: bool) -> dict[str, str]:
    """Nothing if the road has changed since the author's run."""
    challenge = current_challenge(spec)
    if challenge and challenge.time:
        label, figure = "Time to beat", clock_text(challenge.time)
    elif challenge and challenge.score:
        label, figure = "Score to beat", score_text(challenge.score, judged=challenge.judged)
    else:
        return {}
    return {"Earlier physics" if run_is_old else label: figure}


def _scale_bar(draw: ImageDraw.ImageDraw, scale: float) -> None:
    lengths = (step * 10**power for power in range(5) for step in (1, 2, 5))
    meters = next(length for length in lengths if length * scale >= 50)
    color, font = palette.TEXT, plain_font(14, bold=True)
    right, y = SIZE[0] - 24, _MAP[1] - 20
    left = right - round(meters * scale)
    words = font.getlength(f"{meters:,} m")
    draw.rounded_rectangle((left - words - 18, y - 16, right + 10, y + 10), 6, _PLATE)
    draw.line([(left, y - 6), (left, y), (right, y), (right, y - 6)], color, width=2)
    draw.text((left - 8, y + 2), f"{meters:,} m", color, font, "rs")


def _credit(draw: ImageDraw.ImageDraw, credit: str) -> None:
    """On the map, where a map's source is named."""
    block = fit(credit, range(14, 10, -1), _CREDIT_WIDTH, 3, bold=False)
    if block.lines:
        left, bottom, step = _PANEL + 24, _MAP[1] - 14, block.font.size + 4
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
