"""Builds the app from the project's wheel. `scripts/bundle` runs it in an environment of its own.

It takes a wheel that is already built, or else builds one.
"""

import platform
import shutil
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

from scripts.bundling import notices
from scripts.environment import CONSTRAINTS, ROOT, pip_install, run

HERE = Path(__file__).parent
WORK, DIST = ROOT / "build/app", ROOT / "dist"
PROGRAM = "drift-sandbox"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build_wheel():
    shutil.rmtree(WORK / "wheel", ignore_errors=True)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", WORK / "wheel", ".")
    return next((WORK / "wheel").glob("*.whl"))


def freeze(wheel):
    """Returns the app's folder."""
    pip_install(sys.executable, "--force-reinstall", "--no-deps", wheel)  # its version is the same
    pip_install(sys.executable, "--constraint", CONSTRAINTS, wheel)
    # -P leaves out the checkout, whose `sandbox` would hide the installed one.
    run(
        sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN",
        "--workpath", WORK, "--distpath", WORK / "frozen", HERE / "app.spec",
    )  # fmt: skip
    folder = DIST / PROGRAM
    shutil.rmtree(folder, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    if SYSTEM == "macos":
        shutil.move(WORK / "frozen/Drift Sandbox.app", folder / "Drift Sandbox.app")
        (folder / PROGRAM).symlink_to(f"Drift Sandbox.app/Contents/MacOS/{PROGRAM}")
    else:
        shutil.move(WORK / "frozen" / PROGRAM, folder)
    if SYSTEM == "windows":
        # A double click starts the .exe, which has no console. A terminal tries .com first.
        (folder / "terminal.exe").rename(folder / f"{PROGRAM}.com")
    if SYSTEM == "linux":
        shutil.copy(HERE / "add-to-menu", folder)
        shutil.copy(WORK / "app/icon.png", folder / "_internal")
    return folder


def add_manual(manual):
    for name in ("docs", "screenshots"):
        shutil.copytree(ROOT / name, manual / name)
    for name in ("README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copy(ROOT / name, manual)


def pack(folder):
    name = f"{PROGRAM}-{version(PROGRAM)}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(DIST / name), "zip", DIST, folder.name))
    path = DIST / f"{name}.tar.gz"  # a zip would lose the links and the right to run
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(
            folder, folder.name, filter=lambda entry: entry.replace(uname="", gname="", deep=False)
        )
    return path


def main(wheel=None):
    wheel = Path(wheel).resolve() if wheel else build_wheel()
    folder = freeze(wheel)
    add_manual(folder / "manual")
    contents = (WORK / "app/contents.txt").read_text("utf-8").splitlines()
    notices.write(folder / "licenses", map(Path, contents), wheel)
    archive = pack(folder)
    print(f"Wrote {folder} and {archive.name} ({archive.stat().st_size / 1e6:.0f} MB).")
    print(f"Its tick is {'interpreted' if wheel.stem.endswith('-any') else 'compiled'}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
