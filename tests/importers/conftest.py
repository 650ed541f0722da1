import pytest

from sandbox.importers.any_source import import_road
from sandbox.importers.source import ImportOptions
from sandbox.track.compiled import Track


@pytest.fixture
def result_of(tmp_path):
    """Import text as a file with the given suffix."""

    def run(text, suffix, **options):
        path = tmp_path / f"road{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return import_road(str(path), ImportOptions(**options))

    return run


@pytest.fixture
def imported(result_of):
    return lambda text, suffix, **options: Track(result_of(text, suffix, **options).track)
