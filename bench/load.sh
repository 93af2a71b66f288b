#!/usr/bin/env bash
# Loads the server over loopback and prints the figures of docs/load.md.
#
#   bench/load.sh BOARDS HARD_BOARDS [PARTS]
#
# Each file has a board on each line, alone or among numbers: BOARDS everyday 6x6 ones, and
# HARD_BOARDS ones that need the heavy lane. The parts are those in `all_parts`. DURATION sets
# the seconds of each run of wrk, and UNPARK_ variables reach the server.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../.ci/common.sh"

all_parts=(idle throughput crowd batch heavy middling stopping)
duration=${DURATION:-5}

metric() {
    curl -fsS "$url/metrics" | awk -v series="$1" '$1 == series { print $2 }'
}

calculate() {
    awk "BEGIN { printf \"%.1f\", $1 }"
}

boards_of() {
    awk '{ for (i = 1; i <= NF; i++) if (length($i) >= 9 && $i ~ /A/) print $i }' "$1"
}

# wrk's script: posts the lines of a file in turn, with a pause in milliseconds if one is given.
write_script() {
    cat <<'END'
local requests, at = {}, 0
function init(args)
  for line in io.lines(args[1]) do requests[#requests + 1] = wrk.format("POST", nil, nil, line) end
end
function request() at = at % #requests + 1; return requests[at] end
if os.getenv("PAUSE_MS") then function delay() return tonumber(os.getenv("PAUSE_MS")) end end
END
}

# run_wrk CONNECTIONS SECONDS [FILE]: posts the file's lines to ROUTE (/solve), or without one gets
# /healthz. With CLOSE set, each request has a connection of its own.
run_wrk() {
    local target=("$url/healthz")
    [[ -z ${3:-} ]] || target=(--script "$scratch/post.lua" "$url${ROUTE:-/solve}" -- "$3")
    wrk --threads 1 --connections "$1" --duration "$2" --timeout 30 --latency \
        ${CLOSE:+--header 'Connection: close'} "${target[@]}"
}

# measure LABEL CONNECTIONS [FILE]
measure() {
    local cpu report
    cpu=$(metric process_cpu_seconds_total)
    report=$(run_wrk "$2" "$duration" "${3:-}")
    awk -v label="$1" -v before="$cpu" -v after="$(metric process_cpu_seconds_total)" '
        $1 == "50%" { p50 = $2 }
        $1 == "99%" { p99 = $2 }
        $2 == "requests" { count = $1 }
        $1 == "Requests/sec:" { rate = $2 }
        /Non-2xx|Socket errors/ { faults = faults $0 }
        END { printf "%-44s %7.0f requests/s  p50 %8s  p99 %8s  server CPU %6.1f us each%s\n",
                     label, rate, p50, p99, (after - before) / count * 1e6, faults }' <<<"$report"
}

part_idle() {
    echo "idle: $(calculate "$(metric process_resident_memory_bytes) / 2^20") MiB resident"
}

part_throughput() {
    measure '/healthz, 64 connections' 64
    measure 'a trivial board, 64 connections' 64 "$scratch/trivial"
    measure 'BOARDS, 64 connections' 64 "$scratch/boards"
    measure 'BOARDS, 1 connection' 1 "$scratch/boards"
    CLOSE=1 measure 'BOARDS, a new connection for each' 1 "$scratch/boards"
}

hold_connections() {
    for _ in {1..1000}; do
        # shellcheck disable=SC2034 # it only has to stay open
        exec {socket}<>"/dev/tcp/127.0.0.1/${url##*:}"
    done
    sleep $((duration + 2))
}

part_crowd() {
    ulimit -Sn 2048
    hold_connections &
    sleep 1
    measure 'a trivial board, 64 connections, 1,000 idle' 64 "$scratch/trivial"
    wait $!
    measure 'a trivial board, 1,000 connections' 1000 "$scratch/trivial"
}

part_batch() {
    local name cpu seconds lines
    for name in boards trivial; do
        cpu=$(metric process_cpu_seconds_total)
        seconds=$(curl -fsS -o /dev/null -w '%{time_total}' --data-binary "@$scratch/$name" \
            "$url/solve/batch?states=false")
        lines=$(wc -l <"$scratch/$name")
        echo "batch of $name: $lines lines in $(calculate "$seconds * 1000") ms, server CPU" \
            "$(calculate "($(metric process_cpu_seconds_total) - $cpu) / $lines * 1e6") us each"
    done
}

# The first number of clients fits in the heavy lane's queue. The second does not, and those who
# are refused try again at once.
part_heavy() {
    local clients
    PAUSE_MS=2 measure 'BOARDS, paced' 4 "$scratch/boards"
    for clients in 32 128; do
        run_wrk "$clients" $((duration + 3)) "$scratch/hard" >/dev/null &
        sleep 2
        PAUSE_MS=2 measure "BOARDS, paced, beside $clients hard clients" 4 "$scratch/boards"
        wait $!
    done
}

# A sliding puzzle of 48 tiles, which no search finishes.
endless_garage() {
    jq -nc '[range(49)] as $spots | {initial: $spots, final: ($spots | map((. + 24) % 49)), lanes:
        [[0, 8], ($spots[] | select(. % 7 > 0) | [. - 1, .]), ($spots[7:][] | [. - 7, .])]}'
}

# A puzzle of some milliseconds, beside searches that never end.
part_middling() {
    echo 'BB...../.CC..../DD...../AA...E./.....E./.FF..../GG.....' >"$scratch/middling"
    endless_garage >"$scratch/endless"
    ROUTE=/analyze measure 'a middling board' 1 "$scratch/middling"
    ROUTE=/garage run_wrk 32 $((duration + 3)) "$scratch/endless" >/dev/null &
    sleep 2
    ROUTE=/analyze measure 'a middling board, beside 32 endless searches' 1 "$scratch/middling"
    wait $!
}

# The log's own durations show how long a search outlived its client, or its deadline.
part_stopping() {
    local garage
    garage=$(endless_garage)
    for _ in {1..5}; do
        curl -s -o /dev/null -H 'X-Request-Id: late' "$url/garage?time_limit_ms=1000" -d "$garage"
        curl -s -o /dev/null -H 'X-Request-Id: left' --max-time 1 "$url/garage" -d "$garage" || true
    done
    curl -s --parallel --parallel-immediate --parallel-max 60 -H 'X-Request-Id: crowd' \
        "$url/garage?time_limit_ms=1000#[1-60]" -d "$garage" >/dev/null 2>&1
    sleep 0.5
    grep -E '"request_id":"(late|left|crowd)"' "$scratch/server.log" | jq -rs '
        def worst(id): map(select(.request_id == id) | .duration_ms - 1000) | max | round;
        "a search ends at most \(worst("left")) ms after its client leaves",
        "a reply is at most \(worst("late")) ms past its time limit",
        "the last of 60 replies is \(worst("crowd")) ms past its time limit"'
}

(($# >= 2)) || die "usage: bench/load.sh BOARDS HARD_BOARDS [${all_parts[*]}]"
need wrk curl jq
build release unpark
use_scratch
boards_of "$1" >"$scratch/boards"
boards_of "$2" >"$scratch/hard"
printf 'AAB/..B/...\n%.0s' {1..100000} >"$scratch/trivial"
write_script >"$scratch/post.lua"
shift 2
(($#)) || set -- "${all_parts[@]}"
start_server "$unpark"
echo "load average: $(cut -d ' ' -f 1 /proc/loadavg)"
for part; do
    "part_$part"
done
