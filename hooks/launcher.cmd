@echo off
rem Runs one Plain Speak hook on Windows: hook.cmd HOST EVENT [VIA]. It always exits 0 and prints
rem nothing on stderr. Batch files are read in the console's code page, so this one holds only ASCII
rem and finds everything from its own folder. The names between at signs are filled in by setup.
setlocal EnableExtensions DisableDelayedExpansion
set "data=%~dp0"
set "deno=%data%runtime\@DENO@"

set "state=%USERPROFILE%\.local\state\plain-speak"
rem The dots are padding: taking part of an empty variable is a syntax error.
set "given=%XDG_STATE_HOME%.."
if "%given:~1,1%"==":" set "state=%XDG_STATE_HOME%\plain-speak"
if defined PLAIN_SPEAK_HOME set "state=%PLAIN_SPEAK_HOME%"
if "%state:~0,2%"=="~/" set "state=%USERPROFILE%\%state:~2%"
for %%p in ("%state%") do set "state=%%~fp"

rem doctor sends this event to check that a host's command reaches the launcher.
if "%~2"=="trial" echo reached& exit /b 0

rem A release follows every tool call, and matters only while some session has a dialog open.
set "skip="
if "%~2"=="release" set "skip=yes"
if defined skip dir /b /a-d "%state%\held" >nul 2>nul
if defined skip if not errorlevel 1 set "skip="
rem Our Claude Code module is already drawing this session. A nested session has its own id.
if "%~2"=="display" if defined PLAIN_SPEAK_DRAWING if "%PLAIN_SPEAK_DRAWING%"=="%CLAUDE_CODE_SESSION_ID%" set "skip=yes"
rem The payload must still be read, because the host is writing it.
if defined skip "%SystemRoot%\System32\find.exe" /c /v "" >nul 2>nul
if defined skip exit /b 0

rem Leave the project, so that Deno does not read its deno.json, package.json or .npmrc.
cd /d "%data%program\@PROGRAM@" 2>nul
if errorlevel 1 exit /b 0

for %%v in (HOST_TERMINAL HOST_ARGS HOST_WORDS WINDOW) do set "PLAIN_SPEAK_%%v="
for %%v in (@UNSET_VARIABLES@) do set "%%v="
for %%v in (@SET_VARIABLES@) do set "%%v=1"
set "PLAIN_SPEAK_HOME=%state%"
rem Deno reads all of its cache at startup, so each entry point of each build has its own.
set "cache=%data%cache\@PROGRAM@"

rem Deno's flag cannot name a path that contains a comma. The slash keeps a path that ends in a
rem backslash from escaping its closing quote.
set "writable=@WRITE_FLAG@"
if "%state:,=%"=="%state%" set "writable=@WRITE_FLAG@=%state%/"
set confined=@RUN_FLAGS@ @V8_FLAGS@ @CONFINED_FLAGS@ "%writable%"
set unconfined=@RUN_FLAGS@ @UNCONFINED_FLAGS@

set "entry=turn"
for %%e in (@EVENT_ENTRIES@) do if "%~2"=="%%e" set "entry=%%e"
set flags=%confined%
for %%e in (@UNCONFINED_ENTRIES@) do if "%entry%"=="%%e" set flags=%unconfined%
if "%entry%"=="turn" set flags=%flags% --allow-ffi --preload ./windows/windows_host.js

rem After an upgrade, the old alerts process calls "hook.cmd all alerts" to start the new one.
set "DENO_DIR=%cache%\alerts"
if "%~2"=="alerts" (
  if not exist "%data%uninstalled" "%deno%" %unconfined% alerts/alerts.js "%data%." <nul >nul 2>nul
  exit /b 0
)

rem One block is read at once. An upgrade may replace this file while the hook runs.
rem The hook exits 10 to ask for the upkeep, and 11 to ask for the alerts process as well.
set "DENO_DIR=%cache%\%entry%"
(
  "%deno%" %flags% %entry%/%entry%.js %1 %2 %3 2>nul
  if not errorlevel 10 exit /b 0
  if errorlevel 12 exit /b 0
  if errorlevel 11 if not exist "%data%uninstalled" (
    set "DENO_DIR=%cache%\alerts"
    "%deno%" %unconfined% alerts/alerts.js "%data%." <nul >nul 2>nul
  )
  set "DENO_DIR=%cache%\upkeep"
  "%deno%" %unconfined% windows/windows_detach.js %confined% upkeep/upkeep.js %1 <nul >nul 2>nul
  exit /b 0
)
