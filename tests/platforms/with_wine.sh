#!/bin/sh
# Runs a command with one Wine server up throughout. Left to itself, the server exits a few seconds
# after its last program, and a program that starts just then fails.
#
#   WINEPREFIX=FOLDER with_wine.sh COMMAND...
set -eu
export WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe=

# Commands that share the folder take turns.
mkdir -p "$WINEPREFIX"
exec 9>"$WINEPREFIX.lock"
flock 9

trap 'wineserver -k && wineserver -w' EXIT
trap 'exit 1' HUP INT TERM
wineserver -k || true # one that a killed run left behind
# A heap at a random address now and then covers one that Wine needs, and it exits in silence.
{ wineserver -w && wineserver -p && setarch -R wine wineboot; } >"$WINEPREFIX.log" 2>&1 9>&-
setarch -R "$@" 9>&-
