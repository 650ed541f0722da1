"""The edits that need no pointer, with their keys. Menus, shortcuts and the panel share them."""

from collections.abc import Callable
from math import radians
from typing import NamedTuple

from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.editor.editor import Editor
from sandbox.editor.edits import fragments, road, transforms
from sandbox.editor.nodes import NOTHING, Selection, every_node, without
from sandbox.editor.picking import index_for
from sandbox.editor.pointer import grid_step
from sandbox.editor.tools.select import SelectTool
from sandbox.track.spec import TrackSpec

_TURN = radians(15)
_NUDGE = 0.5


class Command(NamedTuple):
    label: str
    key: str
    run: Callable[[Editor], None]
    is_ready: Callable[[Editor], bool] = lambda editor: True

    def __call__(self, editor: Editor) -> None:
        editor.settle()
        if self.is_ready(editor):
            self.run(editor)


def undo(editor: Editor) -> None:
    """Unfinished work is the latest edit, so it goes first."""
    if not editor.cancel():
        editor.document.undo()


def redo(editor: Editor) -> None:
    editor.cancel()
    editor.document.redo()


def nudge(editor: Editor, direction: Vec2d) -> None:
    editor.settle()
    document = editor.document
    step = grid_step(editor.pointer.pixel) if editor.snap_to_grid else _NUDGE
    spec = transforms.moved(document.spec, document.selection, direction * step)
    document.apply("Nudge", merge=True, spec=spec)


def _copy(editor: Editor) -> None:
    part = fragments.fragment(editor.document.spec, editor.document.selection)
    if not every_node(part):
        raise SandboxError("Select more of the outline to copy it: a double-click takes it all.")
    editor.clipboard = part


def _cut(editor: Editor) -> None:
    _copy(editor)
    _delete(editor)


def _paste(editor: Editor) -> None:
    assert editor.clipboard
    document, at = editor.document, editor.pointer.snapped()
    index = index_for(document.spec, document.track, at)
    spec, selection = fragments.pasted(document.spec, editor.clipboard, at, index)
    document.apply("Paste", spec=spec, selection=selection)
    editor.use(SelectTool)


def _delete(editor: Editor) -> None:
    document = editor.document
    document.apply("Delete", spec=without(document.spec, document.selection), selection=NOTHING)


def _select_all(editor: Editor) -> None:
    editor.document.select(every_node(editor.document.spec))
    editor.use(SelectTool)


def _transform(label: str, key: str, edit: Callable[[TrackSpec, Selection], TrackSpec]) -> Command:
    """It acts on the selection, or on everything if that is at most one node."""

    def run(editor: Editor) -> None:
        spec, selection = editor.document.spec, editor.document.selection
        changed = edit(spec, selection if len(selection) > 1 else every_node(spec))
        editor.document.apply(label, spec=changed)

    return Command(label, key, run, lambda editor: bool(every_node(editor.document.spec)))


def _reverse(editor: Editor) -> None:
    spec = road.reversed_road(editor.document.spec)
    editor.document.apply("Reverse direction", spec=spec, selection=NOTHING)


def _has_selection(editor: Editor) -> bool:
    return bool(editor.document.selection)


CUT = Command("Cut", "Ctrl+X", _cut, _has_selection)
COPY = Command("Copy", "Ctrl+C", _copy, _has_selection)
PASTE = Command("Paste", "Ctrl+V", _paste, lambda editor: editor.clipboard is not None)
DELETE = Command("Delete", "Del", _delete, _has_selection)
SELECT_ALL = Command("Select all", "Ctrl+A", _select_all)
ROTATE_LEFT = _transform("Rotate left", ",", lambda s, nodes: transforms.rotated(s, nodes, _TURN))
ROTATE_RIGHT = _transform(
    "Rotate right", ".", lambda s, nodes: transforms.rotated(s, nodes, -_TURN)
)
MIRROR = _transform("Mirror", "M", transforms.mirrored)
REVERSE = Command("Reverse direction", "Shift+R", _reverse, lambda e: bool(e.document.track))

COMMANDS = (CUT, COPY, PASTE, DELETE, SELECT_ALL, ROTATE_LEFT, ROTATE_RIGHT, MIRROR, REVERSE)
