from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

binaries = collect_dynamic_libs("sdl2dll")
datas = collect_data_files("sdl2dll", includes=["dll/SDL2.framework"])  # as macOS has it
