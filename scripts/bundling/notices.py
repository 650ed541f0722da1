"""Gathers the licenses of all that is in the app, and says what they ask of whoever shares it."""

import platform
import re
import shutil
import sys
import sysconfig
import tomllib
from importlib.metadata import distribution, distributions
from importlib.resources import files
from pathlib import Path

OTHERS = tomllib.loads(Path(__file__).with_name("other_works.toml").read_text("utf-8"))
LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
SOURCE_LINK = re.compile(r"source|code|repo|home|github", re.IGNORECASE)
SHARED_LIBRARY = re.compile(r"(?!.*\.(cpython-|abi3)).*\.(so[.\d]*|dll|dylib)", re.IGNORECASE)
SELF_EXPLAINING = "numpy", "scipy", "pillow", "shapely"
"""Their own license files cover the libraries that they carry."""

INTRODUCTION = """\
Drift Sandbox's own code is under the MIT license. This app also contains the works listed below.
The license files that came with each package are in the folder of its name, and the text of each
license named under "Other works" is in "texts".

What the GPL means here

The app writes video with FFmpeg, which comes linked to x264 and x265. Those two are under the GNU
General Public License, so this app as a whole is passed on under version 3 of that license, with
no warranty. You may use it for anything, and the tracks and videos that you make are yours.
If you give the app to someone, keep this folder with it, and offer them its source code:

- Drift Sandbox's is in the wheel in the folder "drift-sandbox". A wheel is a zip file.
- Each other work's is at its address below.
- The exact sources and build scripts of FFmpeg and its libraries are those that PyAV's release
  names in https://github.com/PyAV-Org/pyav-ffmpeg

The libraries under the LGPL are separate files in the app, which you may replace.
"""


def write(folder, contents, wheel):
    """`contents` are the files that went into the app, where they were installed."""
    owners = {
        Path(file.locate()): each.name for each in distributions() for file in each.files or ()
    }
    owned = {path: owners.get(path) for path in contents}
    packages = sorted({*filter(None, owned.values()), "pyinstaller"}, key=str.lower)
    libraries = {
        path.name
        for path, owner in owned.items()
        if SHARED_LIBRARY.fullmatch(path.name) and owner not in SELF_EXPLAINING
    }
    works = [
        name
        for name, work in OTHERS.items()
        if work.get("inside") in packages or any(_is_of(work, each) for each in libraries)
    ]
    lines = [INTRODUCTION, "Python and its packages\n", _python(folder / "Python")]
    lines += [_package(distribution(name), folder / name) for name in packages]
    lines += ["\nOther works\n", *(_other_work(name, folder / "texts") for name in works)]
    for library in sorted(libraries):
        if not any(_is_of(work, library) for work in OTHERS.values()):
            lines.append(f"NOT IDENTIFIED: {library}")
            print(f"{library} is in the app, but not in other_works.toml", file=sys.stderr)
    shutil.copy(wheel, folder / "drift-sandbox")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _is_of(work, library):
    return "files" in work and re.match(f"(lib)?({work['files']})(?![a-z])", library, re.IGNORECASE)


def _python(folder):
    places = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    folder.mkdir(parents=True)
    shutil.copy(next(file for place in places for file in place.glob("LICENSE*")), folder)
    return f"Python {platform.python_version()}: PSF-2.0, https://www.python.org"


def _package(package, folder):
    about = package.metadata
    for file in package.files:
        is_code = file.suffix in (".py", ".pyc", ".pyi")
        if LICENSE_FILE.search(file.as_posix()) and not is_code:
            target = folder / "-".join(part for part in file.parts[1:] if part != "licenses")
            folder.mkdir(exist_ok=True)
            shutil.copy(file.locate(), target)
    if not folder.exists():  # the license is then in its description, or in other_works.toml
        folder.mkdir()
        (folder / "METADATA.txt").write_text(package.read_text("METADATA"), "utf-8")
    classes = [each for each in about.get_all("Classifier", []) if each.startswith("License")]
    names = [about["License-Expression"], *(each.split(" :: ")[-1] for each in classes)]
    license_ = next(filter(None, names), (about["License"] or "see its folder").splitlines()[0])
    links = [link for link in about.get_all("Project-URL", []) if SOURCE_LINK.match(link)]
    address = links[0].split()[-1] if links else about["Home-page"]
    return ", ".join(filter(None, [f"{package.name} {package.version}: {license_}", address]))


def _other_work(name, texts):
    work = OTHERS[name]
    texts.mkdir(exist_ok=True)
    for license_ in work["licenses"]:
        shutil.copy(files("spdx") / "data" / f"{license_}.txt", texts)
    terms = work.get("terms") or " and ".join(work["licenses"])
    return f"{name}: {terms}. Copyright {work['by']}. {work['source']}"
