"""The tracing picture: choosing it, and drawing it under the track."""

from pathlib import Path

from arcade.gl import Texture2D
from PIL import Image, ImageOps

from sandbox.app.editor.file_actions import FileActions
from sandbox.app.editor.workspace import Workspace
from sandbox.core.errors import SandboxError
from sandbox.core.palette import fade
from sandbox.editor.document import Tracing
from sandbox.editor.nodes import new_spec
from sandbox.editor.tools.measuring_tools import TraceTool
from sandbox.gui import dialogs, file_dialog
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")
_LARGEST = (4096, 4096)
"""What any graphics card holds."""
_UNTINTED = (255, 255, 255, 255)


def read_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            image.thumbnail(_LARGEST)
            return ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SandboxError(f"{path}: cannot open it as a picture: {error}") from error


class TracingPicture:
    def __init__(self, screen: Workspace, files: FileActions) -> None:
        self._files = files
        self._screen, self._app, self._editor = screen, screen.app, screen.editor
        self._path: str | None = None
        self._texture: Texture2D | None = None

    def ask(self) -> None:
        file_dialog.ask_open(self._app, "Trace a picture", Path.cwd(), PICTURE_SUFFIXES, self.lay)

    def take_dropped(self, path: Path) -> None:
        """It may be a card, a card that has lost its track, or a map: only the user knows."""
        try:
            self._files.open(path)
        except SandboxError as error:
            if isinstance(self._editor.tool, TraceTool):
                self.lay(path)
                return
            answers = {"Trace it": lambda: self.lay(path)}
            dialogs.confirm(self._app, "Lay this picture under the track?", str(error), answers)

    def lay(self, path: Path) -> None:
        """It starts out filling the view."""
        texture, view = self._load(str(path.absolute())), self._screen.view
        width = min(view.rect.width, view.rect.height * texture.width / texture.height) / view.zoom
        tracing = new_spec(Tracing, path=self._path, x=view.x, y=view.y, width=width)
        self._editor.use(TraceTool)
        self._editor.document.apply("Add the picture", tracing=tracing)

    def update(self) -> None:
        """Undo, or a restored draft, may call for another picture."""
        tracing = self._editor.document.state.tracing
        if tracing and tracing.path != self._path:
            self._load(tracing.path)

    def draw(self, paint: Painter) -> None:
        tracing, texture = self._editor.document.state.tracing, self._texture
        if tracing and texture and tracing.path == self._path:
            width, height = tracing.width, tracing.width * texture.height / texture.width
            rect = Rect(tracing.x - width / 2, tracing.y - height / 2, width, height)
            paint.picture(texture, rect, fade(_UNTINTED, tracing.opacity / 100))

    def _load(self, path: str) -> Texture2D:
        self._path, self._texture = path, None  # so that a missing file is reported only once
        self._texture = self._app.window.paint.load_picture(read_picture(Path(path)))
        return self._texture
