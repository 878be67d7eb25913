#!/bin/sh
# Figures that come from whole programs. Run from the top folder:
#   probe.sh BUILD gzip WORKERS     milliseconds to compress 16 MiB of source code
#   probe.sh BUILD generate TASKS   milliseconds to generate a pool
#   probe.sh BUILD size PRESET      bytes of code and data in a pool's object file, at -O2
set -eu
build=$1 probe=$2 amount=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

timed() {
    start=$(date +%s%N)
    "$@"
    milliseconds=$((($(date +%s%N) - start) / 1000000))
}

generate() {
    "${LUA:-lua}" gen/poolgen -o "$scratch" "$scratch/probe.lua"
}

case $probe in
gzip)
    while cat gen/*/*.lua templates/*/*.c; do :; done | head -c 16M >"$scratch/text"
    timed "$build/examples/pgzip" -j "$amount" <"$scratch/text" >"$scratch/text.gz"
    gzip -dc "$scratch/text.gz" | cmp - "$scratch/text"
    echo "$milliseconds"
    ;;
generate)
    {
        echo 'preset = "fixed"'
        seq -f 'task "int job%.0f(const char *path, int width)"' "$amount"
    } >"$scratch/probe.lua"
    timed generate
    grep -q "probe_task_job$amount(" "$scratch/probe.h"
    echo "$milliseconds"
    ;;
size)
    echo "preset = '$amount'" >"$scratch/probe.lua"
    generate
    ${CC:-cc} -O2 -c -o "$scratch/probe.o" "$scratch/probe.c"
    size "$scratch/probe.o" | awk 'NR == 2 { print $4 }'
    ;;
*)
    echo "probe.sh: no probe called $probe" >&2
    exit 2
    ;;
esac
