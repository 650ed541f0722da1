"""Replaces Arcade's own hook, which misplaces its VERSION and adds a second FFmpeg on macOS."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files(
    "arcade",
    includes=["VERSION", "resources/system"],
    excludes=["**/Kenney*", "**/Liberation_Mono*", "**/Liberation_Serif*"],
)
