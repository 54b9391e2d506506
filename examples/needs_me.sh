#!/bin/sh
# For a status bar: how many sessions have a question or a decision open.
# Run: sh examples/needs_me.sh
plain-speak inbox --json | grep -cE '"action":\{"id":"(answer-questions|make-decision)"'
