#!/usr/bin/env bash
# Checks the command-line examples. Usage: commands.sh FOLDER-OF-PROGRAMS
set -Eeuo pipefail
PATH=$1:$PATH
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

# fails STATUS MESSAGE COMMAND...
fails() {
    local status=0
    "${@:3}" 2>errors || status=$?
    test "$status" = "$1"
    grep -q "$2" errors
}

# await_lines COUNT PATTERN
await_lines() {
    until (($(grep -c "$2" log || true) >= $1)); do
        kill -0 $!
        sleep 0.01
    done
}

demo_counts_more_files_than_its_queue_holds() {
    for n in {1..100}; do seq "$n" >"lines $n"; done
    demo lines* >counts
    test "$(awk '$1 == $3' counts | wc -l)" = 100
    grep -q ' 5050 lines in all' counts
}

demo_names_what_it_cannot_read_and_goes_on() {
    seq 3 >three
    fails 1 'missing: No such file' demo missing . three >counts
    grep -q 'Is a directory' errors
    grep -q ' 3 lines in all' counts
}

monitor_repeats_its_jobs_and_cleans_up_on_sigterm() {
    : >log
    monitor . 0.005 >>log &
    for job in heartbeat load free; do await_lines 3 "^$job"; done
    test -e monitor.heartbeat
    kill -TERM $!
    wait $!
    test "$(tail -n 1 log)" = stopped
    test ! -e monitor.heartbeat
}

monitor_reports_a_failing_job_until_it_recovers() {
    : >log
    monitor later 0.005 >>log 2>&1 &
    await_lines 2 'could not write the heartbeat'
    mkdir later
    await_lines 1 ^heartbeat
    kill -TERM $!
    wait $!
}

monitor_stops_without_waiting_for_the_next_run() {
    : >log
    monitor . 3600 >>log &
    await_lines 1 ^heartbeat
    kill -TERM $!
    wait $!
}

mergesort_agrees_with_qsort() {
    for count in 1 2 257 300001; do
        mergesort "$count" | grep "^sorted $count numbers.*speed-up" >/dev/null
    done
}

pgzip_round_trips_with_the_same_bytes_on_any_number_of_workers() {
    seq 500000 >text
    gzip -1 <text >dense
    head -c 256K text >one-block
    : >empty
    for file in text dense one-block empty; do
        pgzip <"$file" >"$file.gz"
        gzip -dc "$file.gz" | cmp - "$file"
        for workers in 1 7; do pgzip -j "$workers" <"$file" | cmp - "$file.gz"; done
    done
}

# The pipe stays open, so the process can be measured once it has read nearly everything.
pgzip_keeps_its_memory_flat() {
    peak_kib() { awk '/^VmHWM/ { print $2 }' "/proc/$!/status"; }
    mkfifo pipe
    pgzip -j 2 <pipe >/dev/null &
    {
        head -c 8M /dev/zero >&3
        before=$(peak_kib)
        head -c 64M /dev/zero >&3
        after=$(peak_kib)
    } 3>pipe
    wait $!
    test $((after - before)) -lt 8192
}

pgzip_reports_a_full_disk_and_unreadable_input() {
    seq 100000 >text
    fails 1 'cannot write: No space' pgzip <text >/dev/full
    fails 1 'cannot write: No space' pgzip </dev/null >/dev/full
    fails 1 'cannot read: Is a directory' pgzip <. >/dev/null
}

bad_arguments_get_the_usage() {
    for command in monitor 'monitor . 0' 'monitor . 1s' 'mergesort -1' 'mergesort 1e6' \
        'pgzip -j 0' 'pgzip -j 2x' 'pgzip -x' 'pgzip file' 'crcserver 65536'; do
        read -ra words <<<"$command"
        fails 2 "^usage: ${words[0]}" "${words[@]}" </dev/null >/dev/null
    done
}

for test in $(compgen -A function | grep -vx -e fails -e await_lines); do
    "$test"
    echo "ok: ${test//_/ }"
done
