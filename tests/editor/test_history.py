"""Whatever a user does, the track stays valid and undo leads all the way back."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import SandboxError
from sandbox.editor import commands
from sandbox.editor.document import Tracing
from sandbox.editor.editor import TOOLS
from sandbox.editor.layers import GROUPS
from sandbox.editor.nodes import every_node, nodes
from sandbox.editor.rows import Button, Choice, Number, Text, Toggle
from sandbox.track.spec import TrackSpec
from tests.editor.user import LOOP, User, lot, place, road


def somewhere(user, random):
    """Mostly on a node or the road, where tools have something to do."""
    spots = [(random.uniform(-50, 200), random.uniform(-50, 150))]
    spots += [random.choice([(p.x, p.y) for _, p in nodes(user.spec)] or spots)]
    if user.track:
        spots += [user.on_road(random.uniform(0, user.track.length), random.uniform(-7, 7))]
    return random.choice(spots)


def change_a_row(user, random):
    match random.choice(user.rows()):
        case Number(set=change, limits=(low, high)):
            low, high = max(low, -200), min(high, 200)  # roads of 100 km would make this slow
            change(float(random.choice([low, high, random.uniform(low, high)])))
        case Text(set=change):
            change(random.choice(["", "Zoë", "x" * 900]))
        case Choice(set=change, options=options):
            change(random.choice(list(options)))
        case Toggle(set=change, value=value):
            change(not value)
        case Button(run=run):
            run()


def act(user, random):
    editor, path = user.editor, [somewhere(user, random) for _ in range(4)]
    shift = random.random() < 0.2
    random.choice(
        [
            lambda: (editor.use(random.choice(TOOLS)), user.drag(*path, shift=shift)),
            lambda: (editor.use(random.choice(TOOLS)), user.click(*path, shift=shift)),
            lambda: user.drag(*path[:2], shift=shift),
            lambda: user.hold(*path),
            lambda: user.double_click(path[0]),
            lambda: user.right_click(path[0]),
            lambda: random.choice(commands.COMMANDS)(editor),
            lambda: random.choice([commands.undo, commands.redo])(editor),
            lambda: (editor.commit_pending(), change_a_row(user, random)),
            lambda: commands.nudge(editor, complex(1, 0)),
            lambda: setattr(editor, "snap_to_grid", not editor.snap_to_grid),
            lambda: editor.finish(),
            lambda: editor.switch_layer(
                random.choice([user.document.layers.hidden, user.document.layers.locked]),
                random.choice(list(GROUPS)),
            ),
            editor.cancel,
        ]
    )()


@settings(max_examples=30)
@given(st.integers(), st.sampled_from([None, road(), road(LOOP[:3], closed=False), place(), lot()]))
def test_undoing_any_sequence_restores_the_document_and_redoing_repeats_it(seed, spec):
    user, random = User(spec), Random(seed)
    document = user.document
    document.apply("Add", tracing=Tracing(path="map.png", x=0, y=0, width=100))
    first = document.spec
    for _ in range(40):
        with suppress(SandboxError):
            act(user, random)
        assert TrackSpec.model_validate(document.spec.model_dump()) == document.spec
        assert document.selection <= every_node(document.spec, document.layers.editable)
        assert all(len(guide) for guide in user.editor.guides)
    with suppress(SandboxError):
        user.editor.commit_pending()
    last, steps = document.state, 0

    while document.undo_label:
        document.undo()
        steps += 1
    assert (document.spec, document.state.tracing, document.modified) == (first, None, False)
    for _ in range(steps):
        document.redo()
    assert (document.spec, document.state.tracing) == (last.spec, last.tracing)


def test_an_edit_after_undo_drops_what_could_be_redone():
    user = User(road())
    user.drag(LOOP[1], (60, -30))
    commands.undo(user.editor)
    assert user.document.redo_label == "Move"
    user.drag(LOOP[2], (140, 0))
    assert user.document.redo_label is None
