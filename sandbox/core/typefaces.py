"""The fonts that the window and track cards share."""

from PIL.ImageFont import FreeTypeFont

LIBERATION = "resources/system/fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
"""Inside Arcade's package, as Regular or Bold. It has Latin, Greek and Cyrillic."""

SYSTEM_FONTS = (
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc",  # Linux
    "msyh.ttc", "malgun.ttf", "seguisym.ttf",  # Windows
    "Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc",  # macOS
)  # fmt: skip
"""For other scripts: no dependency brings Chinese, Japanese or Korean letters."""

_NO_CHARACTER = "\uffff"


def has_letter(font: FreeTypeFont, character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return character == " " or bytes(font.getmask(character)) != bytes(font.getmask(_NO_CHARACTER))
