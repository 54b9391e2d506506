#!/bin/sh
# Runs one Plain Speak hook: hook HOST EVENT [VIA]. Whatever happens it exits 0 and keeps stderr
# quiet, because on several hosts anything else swallows the user's prompt. It needs no PATH.
exec 2>/dev/null
data=@DATA@
program=@PROGRAM@
deno=@DENO@

case $XDG_STATE_HOME in
  /*) state=$XDG_STATE_HOME/plain-speak ;;
  *) state=$HOME/.local/state/plain-speak ;;
esac
case $PLAIN_SPEAK_HOME in
  "") ;;
  /* | ?:*) state=$PLAIN_SPEAK_HOME ;;
  "~/"*) state=$HOME/${PLAIN_SPEAK_HOME#??} ;;
  *) state=$PWD/$PLAIN_SPEAK_HOME ;;
esac

# Ends at once, but leaves the host a reader for the payload that it is still writing.
stand_aside() {
  exec 3<&0
  command -p cat <&3 >/dev/null &
  exit 0
}

entry=turn
case $2 in
  display)
    # Our module is drawing this batch. A session nested in that one has an id of its own.
    [ "$PLAIN_SPEAK_DRAWING" ] && [ "$PLAIN_SPEAK_DRAWING" = "$CLAUDE_CODE_SESSION_ID" ] && stand_aside
    entry=display
    ;;
  buttons) entry=buttons ;;
  release)
    # This follows every tool call, and matters only while some session is held.
    for mark in "$state"/held/*; do break; done
    [ -e "$mark" ] || stand_aside
    ;;
esac

[ -x "$deno" ] || deno=$(command -v deno) || exit 0
# Away from the project, its deno.json, package.json and .npmrc cannot reach us.
cd "$program" || exit 0

# Some hosts show only in their own process that a run is headless, and Deno may not look there.
# The host is our first ancestor that is not a shell. Each command run here slows every prompt.
is_shell() {
  case ${1##*/} in sh | bash | dash | ash | ksh | zsh | fish) ;; *) return 1 ;; esac
}

# A screen reads single keys, so its terminal is out of line mode.
is_screen() {
  case $(stty -a <"$1") in *-icanon*) ;; *) return 1 ;; esac
}

is_terminal() {
  [ -c "$1" ] && ! [ "$1" -ef /dev/null ]
}

read_status() {
  read -r key name
  while read -r key parent; do [ "$key" = PPid: ] && return 0; done
  return 1
}

# Finds the first process from $1 upward that is no shell, and its parent. A shell reads a byte at a
# time, so this reads only the top of its status.
find_in_proc() {
  pid=$1
  while :; do
    read_status <"/proc/$pid/status" || return
    is_shell "$name" || break
    pid=$parent
  done
  terminal=no
  is_terminal "/proc/$pid/fd/0" && is_terminal "/proc/$pid/fd/1" && terminal=yes
  return 0
}

# Names the window that calls us, so that the inbox can see when it is gone: its process and when
# that started, then the boot and the container (by its first process) in which that number holds.
name_window() {
  find_in_proc "$PPID" && [ $terminal = yes ] || return
  read -r boot </proc/sys/kernel/random/boot_id
  read -r line <"/proc/$pid/stat" || return
  set -- ${line##*) ? }
  window="$pid ${19} $boot"
  read -r line </proc/1/stat && set -- ${line##*) ? } && window="$window ${19}"
}

# Each looks at the first process from $2 upward that is no shell, and leaves its parent in $parent.
look_in_proc() {
  find_in_proc "$2" || return
  if [ "$1" != kimi ]; then
    args=$(tr '\0\n' '\n ' <"/proc/$pid/cmdline")
  elif [ $terminal = yes ]; then
    # Kimi Code hides its arguments.
    is_screen "/proc/$pid/fd/0" || terminal=no
  fi
}

look_with_ps() {
  set -f
  pid=$2
  while
    line=$(LC_ALL=C TZ=UTC0 ps -ww -o ppid= -o tty= -o etime= -o lstart= -o args= -p "$pid") || return
    set -- $line
    is_shell "$9"
  do pid=$1; done
  parent=$1 terminal=no window=
  is_terminal "/dev/$2" && is_screen "/dev/$2" && terminal=yes
  # A process that has only just started may be a wrapper, which ends with this hook.
  case "$terminal $3" in "yes 00:0"[01]) ;; yes*) window="$pid $4-$5-$6-$7-$8 ps" ;; esac
  shift 8
  words=$*
}

look_from() {
  if [ -e "/proc/$PPID/fd" ]; then look_in_proc "$@"; else look_with_ps "$@"; fi
}

# Whether the process last looked at is Devin: as a program, or as an interpreter's script.
is_devin() {
  set -f
  for word in $args$words; do
    case $word in devin | */devin) return 0 ;; -*) return 1 ;; esac
  done
  return 1
}

window=
[ $entry = turn ] && name_window
terminal= args= words=
# Looking is right for any host. These are spared it, since they say for themselves who is reading.
case "$1 $2" in
  # Without /proc, only that look names its window.
  "opencode prompt" | "opencode resumed" | "opencode ended")
    [ -e "/proc/$PPID/fd" ] && look= || look=yes
    ;;
  codex* | opencode*) look= ;;
  claude-code*) look=$COPILOT_CLI$QWEN_PROJECT_DIR$DEVIN_PROJECT_DIR ;;
  *) look=yes ;;
esac
if [ "$look" ] && [ $entry = turn ]; then
  PATH=/usr/bin:/bin:$PATH
  look_from "$1" "$PPID"
  # Devin's screen and its -p run hooks from a `devin acp` child. An editor starts that child itself.
  case $args$words in
    *devin[[:space:]]acp*) look_from "$1" "$parent" && is_devin || look_from "$1" "$PPID" ;;
  esac
  # A variable as long as a piped-in document would keep Deno from starting.
  [ ${#args} -lt 30000 ] || args=$(printf %.30000s "$args")
  [ ${#words} -lt 30000 ] || words=$(printf %.30000s "$words")
fi
export PLAIN_SPEAK_HOST_TERMINAL="$terminal" PLAIN_SPEAK_HOST_ARGS="$args" \
  PLAIN_SPEAK_HOST_WORDS="$words" PLAIN_SPEAK_WINDOW="$window"

unset NODE_OPTIONS OTEL_DENO DENO_V8_FLAGS DENO_COVERAGE_DIR DENO_AUDIT_PERMISSIONS DENO_COMPAT
export PLAIN_SPEAK_HOME="$state" DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1

# Deno's flag has no way to name a path with a comma in it.
case $state in
  *,*) writable=--allow-write ;;
  *) writable=--allow-write=$state ;;
esac

# Deno reads through all of its cache as it starts, so each part of each build has its own.
cache=$data/cache/${program##*/}

# With --no-lazy that cache holds every function compiled. In so short a run, V8's threads and its
# early turn to machine code cost more than they save.
v8=--v8-flags=--no-lazy,--single-threaded,--no-sparkplug,--regexp-tier-up-ticks=100

run() {
  DENO_DIR=$cache/${1%%/*} "$deno" run --quiet --no-config --no-lock --no-npm --no-remote \
    $v8 --no-prompt --allow-read --allow-env "$writable" "$@"
}

run_unconfined() {
  DENO_DIR=$cache/${1%%/*} "$deno" run --quiet --no-config --no-lock --no-npm --no-remote -A "$@"
}

if [ $entry = buttons ]; then
  # It must see a session as the inbox does, and only with every permission may Deno read /proc.
  run_unconfined buttons/buttons.js "$@"
  exit 0
fi

# The host waits for our streams to close, so what runs in the background gets none of them.
in_background() {
  (exec </dev/null >/dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-; "$@") &
}

# The alerts' process alone has the network. It calls us as `hook all alerts` after an upgrade.
start_alerts() {
  [ -e "$data/uninstalled" ] || run_unconfined alerts/alerts.js "$data"
}

alerts_and_upkeep() {
  start_alerts
  run upkeep/upkeep.js "$1"
}

if [ "$2" = alerts ]; then
  in_background start_alerts
  exit 0
fi

run "$entry/$entry.js" "$@"
code=$?
# A later Deno may not know one of those flags. It then fails before it has read the payload.
if [ $code = 1 ]; then
  v8=
  run "$entry/$entry.js" "$@"
  code=$?
fi
case $code in
  10) in_background run upkeep/upkeep.js "$1" ;;
  11) in_background alerts_and_upkeep "$1" ;;
esac
exit 0
