@echo off
rem Called by play.cmd and test.cmd with a name and pip's extras. Makes .venv and installs into it.
set "root=%~dp0.."
set "venv=%~dp0..\.venv"

rem Pymunk 6.9, which Arcade pins, has wheels for these versions only.
for %%p in ("py -3.13" "py -3.12" "py -3.11" "python") do (
    if not exist "%venv%\Scripts\pip.exe" (
        %%~p -c "import sys; sys.exit(sys.version_info[1] not in (11, 12, 13))" 2>nul && %%~p -m venv --clear "%venv%"
    )
)
if not exist "%venv%\Scripts\pip.exe" (
    echo Drift Sandbox needs Python 3.11, 3.12 or 3.13. Install one and try again. 1>&2
    exit /b 1
)

fc /b "%root%\pyproject.toml" "%venv%\installed-for-%~1" >nul 2>&1 && exit /b 0
echo Installing into .venv. The first time takes a minute or two. 1>&2
"%venv%\Scripts\pip.exe" install --quiet --disable-pip-version-check --editable "%root%%~2" || exit /b 1
copy /y "%root%\pyproject.toml" "%venv%\installed-for-%~1" >nul
