#!/bin/sh
# Runs one Plain Speak hook: hook HOST EVENT [VIA]. It always exits 0 and prints nothing on stderr,
# because several hosts otherwise discard the user's prompt. It needs no PATH. The names between at
# signs are filled in by setup.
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

# Exits at once. A background process reads the payload, which the host is still writing.
skip_hook() {
  exec 3<&0
  command -p cat <&3 >/dev/null &
  exit 0
}

case $2 in
  display)
    # Our Claude Code module is already drawing this session. A nested session has its own id.
    [ "$PLAIN_SPEAK_DRAWING" ] && [ "$PLAIN_SPEAK_DRAWING" = "$CLAUDE_CODE_SESSION_ID" ] && skip_hook
    ;;
  release)
    # This follows every tool call, and matters only while some session has a dialog open.
    for mark in "$state"/held/*; do break; done
    [ -e "$mark" ] || skip_hook
    ;;
  trial)
    # doctor sends this event to check that a host's command reaches the launcher.
    echo reached
    exit 0
    ;;
esac

case " @EVENT_ENTRIES@ " in *" $2 "*) entry=$2 ;; *) entry=turn ;; esac

[ -x "$deno" ] || deno=$(command -v deno) || exit 0
# Leave the project, so that Deno does not read its deno.json, package.json or .npmrc.
cd "$program" || exit 0

# For some hosts, only their process shows that a run is headless, and the hook has no permission to
# inspect it. The host is our nearest ancestor that is not a shell. Each command here slows a prompt.
is_shell() {
  case ${1##*/} in sh | bash | dash | ash | ksh | zsh | fish) ;; *) return 1 ;; esac
}

# An interactive program reads single keys, so its terminal is not in line mode.
is_interactive() {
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

# Sets $pid to the first process from $1 upward that is not a shell, and $parent to its parent.
# A shell reads one byte at a time, so this reads only the top of each status file.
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

# Identifies the host's process, so that the inbox can see when it has exited: its pid, its start
# time, the boot id, and the start time of process 1, which identifies a container.
identify_window() {
  find_in_proc "$PPID" && [ $terminal = yes ] || return
  read -r boot </proc/sys/kernel/random/boot_id
  read -r line <"/proc/$pid/stat" || return
  set -- ${line##*) ? }
  window="$pid ${19} $boot"
  read -r line </proc/1/stat && set -- ${line##*) ? } && window="$window ${19}"
}

# These two inspect the first process from $2 upward that is not a shell, and set $parent.
inspect_in_proc() {
  find_in_proc "$2" || return
  if [ "$1" != kimi ]; then
    args=$(tr '\0\n' '\n ' <"/proc/$pid/cmdline")
  elif [ $terminal = yes ]; then
    # Kimi Code hides its arguments.
    is_interactive "/proc/$pid/fd/0" || terminal=no
  fi
}

inspect_with_ps() {
  set -f
  pid=$2
  while
    line=$(LC_ALL=C TZ=UTC0 ps -ww -o ppid= -o tty= -o etime= -o lstart= -o args= -p "$pid") || return
    set -- $line
    is_shell "$9"
  do pid=$1; done
  parent=$1 terminal=no window=
  is_terminal "/dev/$2" && is_interactive "/dev/$2" && terminal=yes
  # A process that has only just started may be a wrapper, which ends with this hook.
  case "$terminal $3" in "yes 00:0"[01]) ;; yes*) window="$pid $4-$5-$6-$7-$8 ps" ;; esac
  shift 8
  words=$*
}

inspect_from() {
  if [ -e "/proc/$PPID/fd" ]; then inspect_in_proc "$@"; else inspect_with_ps "$@"; fi
}

# Whether the process last inspected is Devin, as a program or as an interpreter's script.
is_devin() {
  set -f
  for word in $args$words; do
    case $word in devin | */devin) return 0 ;; -*) return 1 ;; esac
  done
  return 1
}

window=
[ $entry = turn ] && identify_window
terminal= args= words=
# These hosts skip the inspection, because they report whether a run is headless.
case "$1 $2" in
  # Without /proc, only the inspection identifies the window.
  "codex prompt" | "opencode prompt" | "opencode resumed" | "opencode ended")
    [ -e "/proc/$PPID/fd" ] && inspect= || inspect=yes
    ;;
  codex* | opencode*) inspect= ;;
  claude-code*) inspect=$COPILOT_CLI$QWEN_PROJECT_DIR$DEVIN_PROJECT_DIR ;;
  *) inspect=yes ;;
esac
if [ "$inspect" ] && [ $entry = turn ]; then
  PATH=/usr/bin:/bin:$PATH
  inspect_from "$1" "$PPID"
  # Devin runs its hooks from a `devin acp` child. An editor starts that child itself.
  case $args$words in
    *devin[[:space:]]acp*) inspect_from "$1" "$parent" && is_devin || inspect_from "$1" "$PPID" ;;
  esac
  # A variable as long as a piped-in document would keep Deno from starting.
  [ ${#args} -lt 30000 ] || args=$(printf %.30000s "$args")
  [ ${#words} -lt 30000 ] || words=$(printf %.30000s "$words")
fi
export PLAIN_SPEAK_HOST_TERMINAL="$terminal" PLAIN_SPEAK_HOST_ARGS="$args" \
  PLAIN_SPEAK_HOST_WORDS="$words" PLAIN_SPEAK_WINDOW="$window"

unset @UNSET_VARIABLES@
for name in @SET_VARIABLES@; do export "$name=1"; done
export PLAIN_SPEAK_HOME="$state"

# Deno's flag cannot name a path that contains a comma.
case $state in
  *,*) writable=@WRITE_FLAG@ ;;
  *) writable=@WRITE_FLAG@=$state ;;
esac
v8=@V8_FLAGS@

# Runs an entry point. Deno reads all of its cache at startup, so each one has its own cache.
run() {
  name=$1
  shift
  case " @UNCONFINED_ENTRIES@ " in
    *" $name "*) set -- @UNCONFINED_FLAGS@ "$name/$name.js" "$@" ;;
    *) set -- $v8 @CONFINED_FLAGS@ "$writable" "$name/$name.js" "$@" ;;
  esac
  DENO_DIR=$data/cache/${program##*/}/$name "$deno" @RUN_FLAGS@ "$@"
}

# The host waits for our streams to close, so a background process must not inherit them.
in_background() {
  (exec </dev/null >/dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-; "$@") &
}

# After an upgrade, the old alerts process calls `hook all alerts` to start the new one.
start_alerts() {
  [ -e "$data/uninstalled" ] || run alerts "$data"
}

alerts_and_upkeep() {
  start_alerts
  run upkeep "$1"
}

if [ "$2" = alerts ]; then
  in_background start_alerts
  exit 0
fi

run "$entry" "$@"
code=$?
# A later Deno may not know one of the V8 flags. It then fails before it has read the payload.
if [ $code = 1 ]; then
  v8=
  run "$entry" "$@"
  code=$?
fi
# The hook exits 10 to ask for the upkeep, and 11 to ask for the alerts process as well.
case $code in
  10) in_background run upkeep "$1" ;;
  11) in_background alerts_and_upkeep "$1" ;;
esac
exit 0
