"""The wheel's build hook: it compiles the modules that pyproject.toml lists, with mypyc.

The work is done in a temporary folder, so a checkout never holds an extension that hides an edit.
DRIFT_SANDBOX_COMPILE is `yes` to insist, `no` for a pure wheel, or unset to compile if possible.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TYPE_CHECKING = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
"""Other libraries are left untyped, so the code is the same whichever are installed."""

EXACT_ARITHMETIC = ["-ffp-contract=off", "-fno-builtin-pow", "-fno-builtin-sin", "-fno-builtin-cos"]
"""GCC and Clang would otherwise fuse or replace operations, and round unlike the interpreter.
Microsoft's compiler does not."""

MISCOMPILED = b"!= -113.0 && PyErr_Occurred()"
"""mypyc 2.5 negates this test wrongly for a tuple of floats, which then seems never to be set."""


def wish():
    word = os.environ.get("DRIFT_SANDBOX_COMPILE", "")
    if word not in ("yes", "no", ""):
        sys.exit(f"DRIFT_SANDBOX_COMPILE is {word!r}; it must be yes or no")
    return word


class CompileTick(BuildHookInterface):
    def dependencies(self):
        return [] if wish() == "no" else self.config["compiler"]

    def initialize(self, version, build_data):
        self._work = None
        if version == "editable" or wish() == "no":
            return
        self._work = tempfile.TemporaryDirectory()
        work = Path(self._work.name)
        shutil.copytree(Path(self.root, "sandbox"), work / "sandbox")
        sources = [f"sandbox/{name}.py" for name in self.config["modules"]]
        if subprocess.run([sys.executable, __file__, *sources], cwd=work).returncode:
            if wish() == "yes":
                sys.exit("The tick could not be compiled.")
            self.app.display_warning("The tick could not be compiled, and will be interpreted.")
            return
        for path in (work / "built").rglob("*.*"):
            build_data["force_include"][str(path)] = path.relative_to(work / "built").as_posix()
        build_data.update(infer_tag=True, pure_python=False)

    def finalize(self, version, build_data, artifact_path):
        if self._work:
            self._work.cleanup()


def build_extensions(sources):
    """From the present folder into `built`."""
    from mypyc.build import mypycify
    from setuptools import setup

    extensions = mypycify(
        [*TYPE_CHECKING, *sources], opt_level="2", debug_level="0", group_name="sandbox.tick"
    )
    if any(MISCOMPILED in path.read_bytes() for path in Path("build").rglob("*.c")):
        sys.exit("mypyc would miscompile a tuple of floats. Is a constant one marked Final?")
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *EXACT_ARITHMETIC]
    setup(ext_modules=extensions, script_args=["--quiet", "build_ext", "--build-lib", "built"])


if __name__ == "__main__":
    build_extensions(sys.argv[1:])
