"""The edits that need no pointer, with their keys. Menus, shortcuts and the panel share them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import radians

from sandbox.core.errors import SandboxError
from sandbox.editor import edits
from sandbox.editor.crossings import with_bridge
from sandbox.editor.editor import Editor
from sandbox.editor.layout_rows import reverse_layout
from sandbox.editor.nodes import LAYERS, NOTHING, ROAD, Node, Selection, every_node, without
from sandbox.editor.picking import index_for
from sandbox.editor.pointer import grid_step
from sandbox.editor.rows import Button
from sandbox.editor.tools.select import SelectTool
from sandbox.track.reversing import reversed_road
from sandbox.track.spec import TrackSpec

_TURN = radians(15)
_NUDGE = 0.5


@dataclass(frozen=True)
class Command:
    label: str
    key: str
    run: Callable[[Editor], None]

    def __call__(self, editor: Editor) -> None:
        editor.commit_pending()
        self.run(editor)

    def row(self, editor: Editor) -> Button:
        return Button(self.label, partial(self, editor), self.key)


def undo(editor: Editor) -> None:
    """Unfinished work is the latest edit, so it goes first."""
    if not editor.cancel():
        editor.document.undo()


def redo(editor: Editor) -> None:
    editor.cancel()
    editor.document.redo()


def nudge(editor: Editor, direction: complex) -> None:
    editor.commit_pending()
    document = editor.document
    step = grid_step(editor.pointer.pixel) if editor.snap_to_grid else _NUDGE
    spec = edits.moved(document.spec, document.selection, direction * step)
    document.apply("Nudge", merge=True, spec=spec)


def _copy(editor: Editor) -> None:
    part = edits.copied(editor.document.spec, editor.document.selection)
    if not part:
        raise SandboxError("First select some points, props or a whole outline.")
    editor.clipboard = part


def _cut(editor: Editor) -> None:
    _copy(editor)
    _delete(editor)


def _paste(editor: Editor) -> None:
    if editor.clipboard is None:
        raise SandboxError("First copy a selection, or a share code.")
    document, at = editor.document, editor.pointer.snapped()
    for layer in editor.clipboard:
        document.layers.require(layer)
    index = index_for(document.spec, document.track, at)
    spec, selection = edits.pasted(document.spec, editor.clipboard, at, index)
    document.apply("Paste", spec=spec, selection=selection)
    editor.use(SelectTool)


def _delete(editor: Editor) -> None:
    document = editor.document
    document.apply("Delete", spec=without(document.spec, document.selection), selection=NOTHING)


def _select_all(editor: Editor) -> None:
    document = editor.document
    document.select(every_node(document.spec, document.layers.editable))
    editor.use(SelectTool)


def _transform(label: str, key: str, edit: Callable[[TrackSpec, Selection], TrackSpec]) -> Command:
    """It acts on the selection, or on all that is not locked if that is at most one node."""

    def run(editor: Editor) -> None:
        document, nodes = editor.document, editor.document.selection
        if len(nodes) <= 1:
            document.show_layout(None)
            nodes = every_node(document.spec, set(LAYERS) - document.layers.locked)
        if nodes:
            document.apply(label, spec=edit(document.spec, nodes))

    return Command(label, key, run)


def _reverse(editor: Editor) -> None:
    if editor.document.layout is not None:
        reverse_layout(editor.document, editor.document.layout)
        return
    editor.document.layers.require("gates" if editor.document.spec.gymkhana else ROAD)
    spec = reversed_road(editor.document.spec)
    editor.document.apply("Reverse direction", spec=spec, selection=NOTHING)


def _bridge(editor: Editor) -> None:
    document = editor.document
    document.show_layout(None)
    document.layers.require(ROAD)
    near = sum(document.state.selection_box) / 2 if document.selection else editor.pointer.at
    spec, index = with_bridge(document.drivable(), near)
    document.apply("Make a bridge", spec=spec, selection=frozenset({Node(ROAD, index)}))


CUT = Command("Cut", "Ctrl+X", _cut)
COPY = Command("Copy", "Ctrl+C", _copy)
PASTE = Command("Paste", "Ctrl+V", _paste)
DELETE = Command("Delete", "Del", _delete)
SELECT_ALL = Command("Select all", "Ctrl+A", _select_all)
ROTATE_LEFT = _transform("Rotate left", "Q", lambda s, nodes: edits.rotated(s, nodes, _TURN))
ROTATE_RIGHT = _transform(
    "Rotate right", "Shift+Q", lambda s, nodes: edits.rotated(s, nodes, -_TURN)
)
MIRROR = _transform("Mirror", "M", edits.mirrored)
REVERSE = Command("Reverse direction", "Shift+R", _reverse)
BRIDGE = Command("Make a bridge", "Shift+B", _bridge)

COMMANDS = (
    CUT, COPY, PASTE, DELETE, SELECT_ALL, ROTATE_LEFT, ROTATE_RIGHT, MIRROR, REVERSE, BRIDGE,
)  # fmt: skip
