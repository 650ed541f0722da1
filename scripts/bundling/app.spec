# What goes into the app. PyInstaller runs this as Python, with its own classes already imported.
import ast
import re
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import files, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from sandbox.app.icon import draw_icon

HERE, WORK = Path(SPECPATH), Path(workpath)
UNUSED = [
    "_distutils_hack", "curses", "distutils", "pip", "pkg_resources",
    "PyInstaller", "readline", "setuptools", "tkinter",
]
LEFT_OUT = re.compile(
    "|".join([
        # Of SDL, only the main library.
        r"sdl2dll/dll/(?!libSDL2-2|SDL2\.).*",
        # Graphics drivers and sound servers need their own system's, which may be newer.
        r"lib(stdc\+\+|gcc_s|mvec|z|X\w+|xcb[\w-]*|bsd|md|GL\w*|EGL|fontconfig|freetype)\.so[.\d]*",
        # It holds a path on the machine that built the app.
        r".*-info/direct_url\.json",
    ])
)


def modules_of(distribution):
    """All of them, for one that imports by name or from compiled code, which no search can see."""
    for file in files(distribution):
        name, _, ending = file.as_posix().partition(".")
        if f".{ending}" in (".py", *EXTENSION_SUFFIXES) and not name.endswith("__main__"):
            yield name.removesuffix("/__init__").replace("/", ".")


def imports_of(distribution):
    """Read from the source, because PyInstaller passes over that of a compiled module."""
    sources = (file.read_binary() for file in files(distribution) if file.suffix == ".py")
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


analysis = Analysis(
    [str(HERE / "entry.py")],
    hiddenimports=sorted({
        *modules_of("drift-sandbox"), *imports_of("drift-sandbox"),
        *modules_of("pyglet"), *modules_of("osmium"), "_cffi_backend",
    }),
    datas=[*collect_data_files("sandbox"), *copy_metadata("drift-sandbox")],
    hookspath=[str(HERE / "hooks")],
    hooksconfig={"matplotlib": {"backends": ["agg", "svg"]}},
    excludes=UNUSED,
)
contents = [
    entry
    for entry in analysis.binaries + analysis.datas
    if not LEFT_OUT.fullmatch(Path(entry[0]).as_posix())
]
# A link whose library was left out would dangle.
contents = [
    (name, source, kind)
    for name, source, kind in contents
    if kind != "SYMLINK" or not LEFT_OUT.fullmatch(Path(source).as_posix())
]
sources = [source for _, source, kind in contents + analysis.pure if kind != "SYMLINK" and source]
(WORK / "contents.txt").write_text("\n".join(sources), "utf-8")

icon = str(WORK / "icon.png")
draw_icon(512).save(icon)
code = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        code, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False,
        icon=None if sys.platform == "linux" else icon,
        argv_emulation=sys.platform == "darwin",  # Finder names the file in an event
    )


programs = [program("drift-sandbox", console=False)]
if sys.platform == "win32":
    programs.append(program("terminal", console=True))
folder = COLLECT(*programs, contents, name="drift-sandbox", upx=False)

if sys.platform == "darwin":
    kinds = {"Owner": ["replay"], "Alternate": ["png", "jpg", "jpeg", "webp", "toml"]}
    documents = [
        {"CFBundleTypeExtensions": endings, "CFBundleTypeRole": "Viewer", "LSHandlerRank": rank}
        for rank, endings in kinds.items()
    ]
    BUNDLE(
        folder, name="Drift Sandbox.app", icon=icon, bundle_identifier="drift-sandbox",
        version=version("drift-sandbox"), info_plist={"CFBundleDocumentTypes": documents},
    )
