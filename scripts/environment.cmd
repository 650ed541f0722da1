@echo off
rem Called by the other scripts with play, test or bundle. Finds a Python for environment.py.
set "root=%~dp0.."
set "venv=%~dp0..\.venv"

set python="%venv%\Scripts\python.exe"
if exist "%venv%\Scripts\pip.exe" goto found
set "python=py"
call py -c "pass" >nul 2>&1
if %errorlevel% equ 0 goto found
rem Windows has a "python" that only advertises the Store, so its being there proves nothing.
set "python=python"
call python -c "pass" >nul 2>&1
if %errorlevel% equ 0 goto found
set "python=uv run --no-project --python 3.13 python"
call uv --version >nul 2>&1
if %errorlevel% equ 0 goto found
echo Drift Sandbox needs Python 3, or uv. Install one and try again. 1>&2
exit /b 1

:found
%python% "%~dp0environment.py" %1
exit /b %errorlevel%
