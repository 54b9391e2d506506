#!/bin/sh
# The marketplace plugin's entry: plugin.sh EVENT. When a session starts, it builds the program if
# that is missing or older than the plugin. The build goes outside the plugin's folder, because a new
# file there would revoke Codex's approval. Every event then goes to the built launcher.
exec 2>/dev/null
root=$CLAUDE_PLUGIN_ROOT
# This is Git Bash, which turns /d into a path unless its slash is doubled.
[ "$OS" = Windows_NT ] && cd "$root/hooks" && exec "$COMSPEC" //d //c '.\plugin.cmd' "$1"
data=${CLAUDE_PLUGIN_DATA:-${XDG_DATA_HOME:-$HOME/.local/share}/plain-speak/plugin}
launcher=$data/plain-speak/hook

is_current() {
  IFS= read -r built_from <"$data/built-from" && [ "$built_from" = "$root" ] &&
    [ -x "$launcher" ] && ! [ "$root/.claude-plugin/plugin.json" -nt "$data/built-from" ]
}

build() (
  PATH=$PATH:$HOME/.deno/bin:/opt/homebrew/bin:/usr/local/bin
  export DENO_NO_UPDATE_CHECK=1
  cd "$root" && XDG_DATA_HOME=$data deno run --quiet --frozen -A hooks/plugin_setup.ts &&
    printf '%s\n' "$root" >"$data/built-from"
)

if [ "$1" = start ] && ! is_current && ! build </dev/null >/dev/null && ! [ -x "$launcher" ]; then
  [ "$CLAUDE_CODE_SESSION_ATTENDED" = 1 ] &&
    echo '{"systemMessage":"Plain Speak could not be set up. It needs Deno 2.9 or later, and the network once."}'
fi
[ -x "$launcher" ] && exec "$launcher" claude-code "$1" plugin
exit 0
