@echo off
rem Runs every check on Windows, installing what they need first. Arguments go to pytest.
setlocal
call "%~dp0environment.cmd" test
if errorlevel 1 goto end
cd /d "%root%"
set "PATH=%venv%\Scripts;%PATH%"
ruff check .
if errorlevel 1 goto end
ruff format --check --quiet .
if errorlevel 1 goto end
lint-imports --no-logo
if errorlevel 1 goto end
mypy --platform linux
if errorlevel 1 goto end
pytest --quiet --numprocesses auto --dist worksteal %*

:end
set status=%errorlevel%
rem A double click gives no arguments, and its window would close before the result could be read.
if "%~1"=="" pause
exit /b %status%
