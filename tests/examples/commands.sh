#!/usr/bin/env bash
# Checks the command-line examples. Usage: commands.sh FOLDER-OF-PROGRAMS
set -Eeuo pipefail
programs=$1
PATH=$programs:$PATH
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

monitor_passes_its_own_test_on_a_manual_clock() {
    monitor-test >log 2>errors || cat errors
    test "$(tail -n 1 log)" = passed
    test "$(grep -c 'could not write the heartbeat' errors)" = 3
}

crcserver_passes_its_own_test_on_a_manual_clock() {
    test "$(crcserver-test)" = passed
}

kmeans_prints_the_same_bits_on_any_number_of_workers() {
    kmeans 50001 1 >centres
    test "$(grep -c ' [-+]0x1\.[0-9a-f]*p' centres)" = 4
    for workers in 2 3 7 64; do kmeans 50001 "$workers" | cmp - centres; done
}

pdu_agrees_with_du() {
    mkdir -p tree/{1..20}/{1..20} "tree/deep/$(seq -s / 100)" empty
    for n in {1..20}; do seq $((n * 500)) >"tree/$n/$n/file"; done
    ln tree/1/1/file tree/second-name
    ln -s .. tree/circle
    pdu tree empty tree/20/20/file >sizes
    for path in tree empty tree/20/20/file; do du -skl "$path"; done | cmp - sizes
    rm -r tree empty
}

pdu_names_what_it_cannot_read_and_goes_on() {
    mkdir -p "long/$(seq -s / 1200)" short
    fails 1 'missing: No such file' pdu missing short >sizes
    du -skl short | cmp - sizes
    fails 1 'File name too long' pdu long >sizes
    grep -q long sizes
}

tally_agrees_with_wc_however_it_is_linked_and_sized() {
    seq 500000 >text
    printf '%s\n' "500000 lines, $(wc -c <text) bytes" '0 bytes were not given back' >expected
    for program in tally tally-shared; do
        "$program" text | cmp - expected
        "$program" text 7 100 100000 | cmp - expected
    done
}

# A piece takes 64 KiB: one in the queue, one on the worker and one that waits for room.
tally_needs_no_more_memory_than_its_sizes_ask_for() {
    head -c 32M /dev/zero >zeros
    tally zeros 1 1 400 >counts
    grep -q ' 33554432 bytes' counts
    fails 1 'Cannot allocate' tally zeros 1 100000 400 >counts
    fails 1 'Invalid argument' tally zeros 100000 1 400 >counts
}

tally_gives_back_everything_when_its_allocator_fails() {
    seq 100000 >text
    for kib in {0..20}; do
        fails 1 'Cannot allocate\|temporarily unavailable' tally text 8 4 "$kib" >counts
        test "$(<counts)" = '0 bytes were not given back'
    done
}

libtally_exports_nothing_of_its_pool() {
    nm -D --defined-only "$programs/libtally.so" >symbols
    test "$(awk '/tally/ { print $3 }' symbols | xargs)" = 'tally_add tally_close tally_open'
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

# The pipe stays open, so pgzip is still waiting to read when its output must appear.
pgzip_writes_while_it_waits_for_input() {
    mkfifo trickle
    : >early.gz
    pgzip <trickle >>early.gz &
    {
        head -c 256K /dev/urandom >&3
        until test -s early.gz; do sleep 0.01; done
    } 3>trickle
    wait $!
}

pgzip_reports_a_full_disk_and_unreadable_input() {
    seq 100000 >text
    fails 1 'cannot write: No space' pgzip <text >/dev/full
    fails 1 'cannot write: No space' pgzip </dev/null >/dev/full
    fails 1 'cannot read: Is a directory' pgzip <. >/dev/null
}

prun_runs_steps_side_by_side_and_after_their_needs() {
    mkfifo meeting
    printf '%s\n' '# The first two meet.' 'a: ; echo a >meeting' 'b: ; cat meeting >b' '' \
        'c: a b; cat b b >c' >steps
    prun -j 2 steps >log
    test "$(xargs <c)" = 'a a'
    test "$(tail -n 1 log)" = 'done c'
}

prun_skips_what_needs_a_failed_step_and_runs_the_rest() {
    printf '%s\n' 'a: ; false' 'b: a; touch wrong' 'c: ; true' 'd: c b; touch wrong' >steps
    status=0
    prun steps >log || status=$?
    test "$status $(LC_ALL=C sort log | xargs)" = '1 FAILED a done c skipped b skipped d'
    test ! -e wrong
}

prun_starts_nothing_if_its_file_is_wrong() {
    for case in 'b: c; true/no such step' 'a: ; true/named twice' 'b true/expected NAME'; do
        printf '%s\n' 'a: ; touch wrong' "${case%/*}" >steps
        fails 2 "${case#*/}" prun steps
    done
    fails 2 'missing: No such file' prun missing
    test ! -e wrong
}

bad_arguments_get_the_usage() {
    for command in monitor 'monitor . 0' 'monitor . 1s' 'mergesort -1' 'mergesort 1e6' \
        'pgzip -j 0' 'pgzip -j 2x' 'pgzip -x' 'pgzip file' 'crcserver 65536' 'crcserver -a 0' \
        'crcserver -r 1s' 'crcserver 1 2' pdu 'pdu -h' 'kmeans 5' 'kmeans 10000 0' tally \
        'tally file 1 1 x' prun 'prun -j 0 file'; do
        read -ra words <<<"$command"
        fails 2 "^usage: ${words[0]}" "${words[@]}" </dev/null >/dev/null
    done
}

for test in $(compgen -A function | grep -vx -e fails -e await_lines); do
    "$test"
    echo "ok: ${test//_/ }"
done
