@echo off
rem The marketplace plugin's entry on Windows: plugin.cmd EVENT. It does what plugin.sh does.
setlocal EnableExtensions DisableDelayedExpansion
set "manifest=%~dp0..\.claude-plugin\plugin.json"
set "data=%USERPROFILE%\.local\share\plain-speak\plugin"
if defined CLAUDE_PLUGIN_DATA set "data=%CLAUDE_PLUGIN_DATA%"
for %%p in ("%data%") do set "data=%%~fp"
if not "%~1"=="start" goto run

rem The program is built again when the plugin's manifest, which holds its version, has changed.
for %%m in ("%manifest%") do set "stamp=%%~tm %%~zm bytes"
set "built="
if exist "%data%\built-from" set /p built=<"%data%\built-from"
if "%built%"=="%stamp%" if exist "%data%\plain-speak\hook.cmd" goto run
cd /d "%~dp0.."
set "XDG_DATA_HOME=%data%"
set "DENO_NO_UPDATE_CHECK=1"
call deno run --quiet --frozen -A hooks/plugin_setup.ts <nul >nul 2>nul
if not errorlevel 1 echo %stamp%>"%data%\built-from"
if not exist "%data%\plain-speak\hook.cmd" if "%CLAUDE_CODE_SESSION_ATTENDED%"=="1" (
  echo {"systemMessage":"Plain Speak could not be set up. It needs Deno 2.9 or later, and the network once."}
)

:run
if not exist "%data%\plain-speak\hook.cmd" exit /b 0
"%data%\plain-speak\hook.cmd" claude-code %1 plugin
