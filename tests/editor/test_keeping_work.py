import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from sandbox.core.errors import SandboxError
from sandbox.editor import saving
from sandbox.editor.document import Tracing
from sandbox.editor.nodes import revised
from sandbox.editor.saving import DraftFile
from sandbox.formats.library import TRACKS
from sandbox.formats.specs import load_track
from tests.editor.user import LOOP, User, places, road

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests/fixtures/format-1/draft.toml"
OTHER_COPY = """
from sandbox.editor.saving import DraftFile
from tests.editor.user import LOOP, User
user, file = User(), DraftFile()
user.click(*LOOP)
print(file.keep(user.document), flush=True)
input()
"""


@pytest.fixture
def edited():
    user = User(road())
    user.drag(LOOP[1], (60, -30))
    return user


def leave_draft(home, data):
    path = home / "drafts" / "left.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def test_a_saved_track_opens_the_same_and_names_no_picture(edited, tmp_path):
    edited.document.apply("Add", tracing=Tracing(path="secret.png", x=0, y=0, width=100))
    saving.OpenTrack(edited.document).save(tmp_path / "mine.toml")
    assert not edited.document.modified
    assert load_track(tmp_path / "mine.toml") == edited.spec
    assert "secret" not in (tmp_path / "mine.toml").read_text()
    edited.document.undo()
    edited.document.undo()
    assert edited.document.modified


def test_saving_an_untouched_track_changes_no_byte(tmp_path):
    path = tmp_path / "typed.toml"
    text = b'# mine\r\nname="A"\r\npoints=[{x=0,y=0},{x=80.12345,y=0},{x=0,y=60}]'
    path.write_bytes(text)
    document = saving.opened(load_track(path), path)
    saving.OpenTrack(document).save(document.path)
    assert path.read_bytes() == text


def test_a_failed_save_keeps_the_work_open(edited, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SandboxError, match="cannot save"):
        saving.OpenTrack(edited.document).save(tmp_path / "file" / "mine.toml")
    assert (edited.document.modified, edited.document.path) == (True, None)


def test_bundled_tracks_and_cards_are_never_saved_over(edited, tmp_path):
    bundled = TRACKS.find("harbor-loop")
    assert saving.opened(road(), bundled).path is None
    assert saving.opened(road(), tmp_path / "card.png").path is None
    document = saving.opened(load_track(bundled), bundled)
    with pytest.raises(SandboxError, match="bundled"):
        saving.OpenTrack(document).save(bundled)


def test_a_draft_is_offered_only_after_its_copy_is_killed(edited):
    own = DraftFile()
    own.keep(edited.document)
    command, pipe = [sys.executable, "-c", OTHER_COPY], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as other:
        assert Path(other.stdout.readline().strip()).exists()
        assert DraftFile.abandoned() is None
        other.kill()
    found = DraftFile.abandoned()
    restored = found.read().restored()
    assert places(restored.spec.points) == list(LOOP)
    assert restored.modified
    assert DraftFile.abandoned() is None
    found.discard()
    assert own.read().track == edited.spec


def test_a_draft_holds_no_half_done_drag_and_goes_once_the_work_is_saved(edited, home):
    file, settled = DraftFile(), edited.spec
    edited.hold(LOOP[2], (150, 0))
    file.keep(edited.document)
    assert file.read().track == settled
    saving.OpenTrack(edited.document).save(home / "mine.toml")
    assert file.keep(edited.document) is None
    assert list((home / "drafts").iterdir()) == []


def test_the_first_draft_format_opens_whole(home):
    leave_draft(home, FIXTURE.read_bytes())
    document = DraftFile.abandoned().read().restored()
    assert document.path == Path("tracks/quarry.toml")
    assert document.state.tracing == Tracing(
        path="maps/quarry.png", x=40, y=30, width=250, opacity=60
    )
    assert (document.spec.name, document.spec.points[1].width) == ("Quarry", 14)


def test_a_draft_that_does_not_open_is_set_aside(home):
    path = leave_draft(home, FIXTURE.read_bytes().replace(b"format = 1", b"format = 99"))
    with pytest.raises(SandboxError, match="upgrade"):
        DraftFile.abandoned().read()
    assert b"Quarry" in path.with_suffix(".unreadable").read_bytes()
    assert DraftFile.abandoned() is None


def test_a_mutated_draft_opens_or_gives_a_message(home):
    random, opened = Random(4), 0
    for _ in range(150):
        data = bytearray(FIXTURE.read_bytes())
        at = random.randrange(len(data))
        data[at : at + random.randrange(3)] = random.choice([b"", b"9", b"\xff", b"[", b"-", b'"'])
        leave_draft(home, data)
        file = DraftFile.abandoned()
        with suppress(SandboxError):
            opened += file.read().restored().modified
        file.discard()
    assert 0 < opened < 150


@pytest.mark.parametrize(("name", "edit"), [("Mine", None), ("Theirs", "conflict")])
def test_a_restored_draft_knows_whether_its_file_changed_meanwhile(edited, tmp_path, name, edit):
    document, path = edited.document, tmp_path / "mine.toml"
    document.apply("Name", spec=revised(document.spec, name="Mine"))
    saving.OpenTrack(document).save(path)
    edited.drag(LOOP[2], (150, 0))
    (file := DraftFile()).keep(document)
    path.write_text(path.read_text().replace("Mine", name))
    assert saving.OpenTrack(file.read().restored()).follow() == edit


def test_save_as_keeps_the_comments(tmp_path):
    text = '# mine\nformat = 3\nname = "A"  # so far\npoints = [{ x = 0, y = 0 }]\n'
    (path := tmp_path / "a.toml").write_text(text)
    saving.OpenTrack(saving.opened(load_track(path), path)).save(tmp_path / "b.toml")
    assert (tmp_path / "b.toml").read_text() == text


def test_an_earlier_draft_opens_as_its_track_would(home, tmp_path):
    track = 'name = "A"\npoints = [{ x = 0, y = 0, bank_deg = 9 }, { x = 90, y = 0 }]\n'
    (tmp_path / "a.toml").write_text(f"format = 2\n{track}")
    leave_draft(home, f"format = 2\n[track]\n{track}".encode())
    assert DraftFile.abandoned().read().track == load_track(tmp_path / "a.toml")
