"""Checks an installed, compiled wheel against this interpreted checkout.

    python -m tests.packaging.check_compiled PYTHON [PYTEST ARGUMENTS]

PYTHON is that of the wheel's environment, which also needs the test tools.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
HEADLESS = "vehicle track drivers sim race replay game lab cli test_python_page.py"
DRIVES = (
    ("lap", "harbor-loop", "--style", "grip"),
    ("lap", "mountain-pass", "--style", "drift", "--car", "pro"),
    ("battle", "neon-district"),
)
WHICH = "import sandbox.sim.car as car; assert car.__file__.endswith('.py') != {compiled}"


def check(python, scratch, pytest_arguments):
    """The scratch folder gets all but the source, so that the wheel is what is imported there."""
    for name in ("docs", "screenshots", "scripts", "tests", "tracks"):
        shutil.copytree(ROOT / name, scratch / name)
    for name in ("pyproject.toml", "README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copy(ROOT / name, scratch)
    environment = os.environ | {"DRIFT_SANDBOX_HOME": str(scratch / "home"), "PYTHONPATH": ""}

    def run(compiled, *arguments):
        program, folder = (python, scratch) if compiled else (sys.executable, ROOT)
        subprocess.run([program, *arguments], cwd=folder, env=environment, check=True)

    for compiled in (True, False):
        run(compiled, "-c", WHICH.format(compiled=compiled))
        for number, drive in enumerate(DRIVES):
            replay = scratch / f"{number}-{compiled}.replay"
            run(compiled, "-m", "sandbox", *drive, "--json", "--out", replay)
            run(not compiled, "-m", "sandbox", "replay", replay, "--verify")
    tests = pytest_arguments or ["-n", "auto", *(f"tests/{name}" for name in HEADLESS.split())]
    run(True, "-m", "pytest", "--quiet", *tests)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(sys.argv[1]).absolute(), Path(folder), sys.argv[2:])
