@echo off
rem Runs every check on Windows, installing what they need first. Arguments go to pytest.
setlocal
call "%~dp0environment.cmd" test "[test]" || exit /b 1
cd /d "%root%"
set "PATH=%venv%\Scripts;%PATH%"
ruff check . && ruff format --check --quiet . && lint-imports --no-logo && mypy --platform linux && pytest --quiet --numprocesses auto --dist worksteal %*
