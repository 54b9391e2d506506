@echo off
rem Runs one Plain Speak hook on Windows: hook.cmd HOST EVENT [VIA]. Whatever happens it exits 0 and
rem keeps stderr quiet. Batch files are read in the console's code page, so this one holds only
rem ASCII and finds everything from its own folder.
setlocal EnableExtensions DisableDelayedExpansion
set "data=%~dp0"
set "deno=%data%runtime\@DENO@"

if not defined HOME set "HOME=%USERPROFILE%"
set "state=%HOME%\.local\state\plain-speak"
rem The dots are padding: taking part of an empty variable is a syntax error.
set "given=%XDG_STATE_HOME%.."
if "%given:~1,1%"==":" set "state=%XDG_STATE_HOME%\plain-speak"
if defined PLAIN_SPEAK_HOME set "state=%PLAIN_SPEAK_HOME%"
if "%state:~0,2%"=="~/" set "state=%HOME%\%state:~2%"
for %%p in ("%state%") do set "state=%%~fp"

set "entry=turn"
if "%~2"=="display" set "entry=display"
if "%~2"=="buttons" set "entry=buttons"
rem A release follows every tool call, and matters only while some session is held.
set "idle="
if "%~2"=="release" set "idle=yes"
if defined idle dir /b /a-d "%state%\held" >nul 2>nul
if defined idle if not errorlevel 1 set "idle="
rem Our module is drawing this batch. A session nested in that one has an id of its own.
if "%~2"=="display" if defined PLAIN_SPEAK_DRAWING if "%PLAIN_SPEAK_DRAWING%"=="%CLAUDE_CODE_SESSION_ID%" set "idle=yes"
if defined idle "%SystemRoot%\System32\find.exe" /c /v "" >nul 2>nul
if defined idle exit /b 0

rem Away from the project, its deno.json, package.json and .npmrc cannot reach us.
cd /d "%data%program\@PROGRAM@" 2>nul
if errorlevel 1 exit /b 0

rem The host's process is not examined here, so what another launcher saw must not be passed on.
for %%v in (TERMINAL ARGS WORDS) do set "PLAIN_SPEAK_HOST_%%v="
for %%v in (V8_FLAGS COVERAGE_DIR AUDIT_PERMISSIONS COMPAT) do set "DENO_%%v="
for %%v in (NODE_OPTIONS OTEL_DENO) do set "%%v="
set "PLAIN_SPEAK_HOME=%state%"
set "DENO_DIR=%data%cache\@PROGRAM@\%entry%"
set "DENO_NO_UPDATE_CHECK=1"
set "DENO_NO_PACKAGE_JSON=1"

rem Deno's flag has no way to name a path with a comma in it. The slash keeps a path that ends in a
rem backslash from escaping its closing quote.
set "writable=--allow-write"
if "%state:,=%"=="%state%" set "writable=--allow-write=%state%/"
set "run=run --quiet --no-config --no-lock --no-npm --no-remote --v8-flags=--no-lazy,--single-threaded,--no-sparkplug,--regexp-tier-up-ticks=100 --no-prompt --allow-read --allow-env"
set upkeep=%run% "%writable%" upkeep/upkeep.js %1
rem The alerts' process alone has the network. It calls us as "hook.cmd all alerts" after an upgrade.
set alerts=run --quiet --no-config --no-lock --no-npm --no-remote -A alerts/alerts.js "%data%."
set powershell="%SystemRoot%\System32\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -Command
set "startUpkeep=Start-Process -WindowStyle Hidden $env:deno $env:upkeep"
set "startAlerts=Start-Process -WindowStyle Hidden $env:deno $env:alerts"
if exist "%data%uninstalled" set "startAlerts=exit"
if "%~2"=="alerts" (
  %powershell% "%startAlerts%" <nul >nul 2>nul
  exit /b 0
)

rem One block, read at once, since an upgrade may replace this file while the hook runs. The host
rem waits for our streams to close, and a child of "start" would inherit them.
(
  "%deno%" %run% "%writable%" %entry%/%entry%.js %1 %2 %3 2>nul
  if errorlevel 10 if not errorlevel 11 %powershell% "%startUpkeep%" <nul >nul 2>nul
  if errorlevel 11 if not errorlevel 12 %powershell% "%startUpkeep%; %startAlerts%" <nul >nul 2>nul
  exit /b 0
)
