@echo off
rem Builds the app that needs no Python, as a folder and an archive under dist.
setlocal
call "%~dp0environment.cmd" bundle
if errorlevel 1 exit /b 1
cd /d "%root%"
build\venv\Scripts\python.exe -m scripts.bundling.build %*
exit /b %errorlevel%
