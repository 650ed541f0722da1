"""Makes the virtual environment that `play`, `test` or `bundle` needs, named as the argument.

Any Python 3 can run this. If the game cannot use that one, another is found or fetched.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = "scripts/constraints.txt"
ENVIRONMENTS = {
    "play": (".venv", ["--editable", "."]),
    "test": (".venv", ["--editable", ".[test]"]),
    "bundle": ("build/venv", ["pyinstaller", "spdx"]),
}
VERSIONS = "3.13", "3.12", "3.11"
"""Pymunk 6.9, which Arcade pins, has wheels for these only."""


def program(venv, name):
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def run(*command):
    subprocess.run([str(word) for word in command], cwd=ROOT, check=True, stdout=sys.stderr)


def pip_install(python, *arguments):
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def is_usable(python):
    test = f"import ensurepip, sys; assert '%d.%d' % sys.version_info[:2] in {VERSIONS}"
    if not shutil.which(python[0]):
        return False
    return subprocess.run([*python, "-c", test], capture_output=True).returncode == 0


def create(venv):
    others = [["py", f"-{each}"] if os.name == "nt" else [f"python{each}"] for each in VERSIONS]
    python = next(filter(is_usable, [[sys.executable], *others]), None)
    if python:
        run(*python, "-m", "venv", "--clear", venv)
        return
    print(f"Drift Sandbox needs Python {' or '.join(VERSIONS)}. Fetching one.", file=sys.stderr)
    uv = shutil.which("uv")
    if not uv:
        run(sys.executable, "-m", "venv", "--clear", ROOT / "build/uv")
        pip_install(program(ROOT / "build/uv", "python"), "--constraint", CONSTRAINTS, "uv")
        uv = program(ROOT / "build/uv", "uv")
    shutil.rmtree(venv, ignore_errors=True)
    run(uv, "venv", "--quiet", "--seed", venv)  # it reads the versions from pyproject.toml


def prepare(name):
    """Does nothing until the requirements change."""
    folder, requirements = ENVIRONMENTS[name]
    venv = ROOT / folder
    if not program(venv, "pip").exists():
        create(venv)
    listed = b"".join((ROOT / file).read_bytes() for file in ("pyproject.toml", CONSTRAINTS))
    wanted, stamp = hashlib.sha256(listed).hexdigest(), venv / f"installed-for-{name}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing into {folder}. The first time takes a minute or two.", file=sys.stderr)
        os.environ["DRIFT_SANDBOX_COMPILE"] = "no"  # a checkout needs no compiler fetched
        pip_install(program(venv, "python"), "--constraint", CONSTRAINTS, *requirements)
        stamp.write_text(wanted)


if __name__ == "__main__":
    try:
        prepare(sys.argv[1])
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up stopped, because this failed: {' '.join(error.cmd)}")
