#!/bin/sh
# For tmux's status line: how many agents need you. tmux shows the last line that this has printed.
# In ~/.tmux.conf: set -g status-right '#(sh /path/to/tmux_status.sh)'
# Only a number is passed on, since tmux would take a "#" in a card's text for a format.
echo
plain-speak watch --json | while IFS= read -r line; do
  count=${line##*'"waiting":'}
  count=${count%%[!0-9]*}
  if [ "$count" = 0 ]; then echo; else echo "$count waiting"; fi
done
