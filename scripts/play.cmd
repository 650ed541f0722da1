@echo off
rem Starts the game on Windows, installing what it needs first. Takes drift-sandbox's arguments.
setlocal
call "%~dp0environment.cmd" play "" || exit /b 1
"%venv%\Scripts\drift-sandbox.exe" %*
