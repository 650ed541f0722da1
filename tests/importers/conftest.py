import pytest

from sandbox.importers.any_source import import_track
from sandbox.track.compiled import Track


@pytest.fixture
def imported(tmp_path):
    """Import text as a file with the given suffix."""

    def run(text, suffix, **options):
        path = tmp_path / f"road{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Track(import_track(str(path), **options))

    return run
