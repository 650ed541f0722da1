@echo off
rem Starts the game on Windows, installing what it needs first. Takes drift-sandbox's arguments.
setlocal
call "%~dp0environment.cmd" play
if errorlevel 1 goto end
"%venv%\Scripts\drift-sandbox.exe" %*

:end
set status=%errorlevel%
rem A double click gives no arguments, and its window would close before an error could be read.
if %status% neq 0 if "%~1"=="" pause
exit /b %status%
