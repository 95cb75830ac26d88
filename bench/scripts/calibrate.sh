#!/usr/bin/env bash
# Counts how often `assay bench` and hyperfine get the right answer on C programs whose difference is known.
# It needs cc and jq, hyperfine for the last two parts, and a machine with nothing else to do.
set -euo pipefail
export LC_ALL=C.UTF-8

all_parts=(same same-default slower sleep thread memory hyperfine-same hyperfine-slower)

usage() {
    cat >&2 <<EOF
Usage: calibrate.sh [-n RUNS] [-l idle|bursts] [-o DIR] [PART...]

  same              identical programs at a 2% threshold: false alarms (100 runs)
  same-default      identical programs at the default threshold: is the total's CPU time unchanged? (100 runs)
  slower            3% more work at a 2% threshold (20 runs)
  sleep             a 3 ms sleep added (10 runs)
  thread            the second thread lost (10 runs)
  memory            20% more peak memory (10 runs)
  hyperfine-same    as "same", by hyperfine (20 runs)
  hyperfine-slower  as "slower", by hyperfine (20 runs)

  -n RUNS  runs of each part, in place of the numbers above
  -l LOAD  only on the idle machine, or only beside a process that takes CPU in bursts (default: both)
  -o DIR   keep every results file in DIR

With no PART, all of them run. ASSAY names another launcher than this repository's.
EOF
    exit 2
}

runs='' loads=(idle bursts) keep=''
while getopts hn:l:o: option; do
    case $option in
        n) runs=$OPTARG; [[ $runs =~ ^[1-9][0-9]*$ ]] || usage ;;
        l) loads=("$OPTARG"); [[ $OPTARG =~ ^(idle|bursts)$ ]] || usage ;;
        o) keep=$OPTARG ;;
        *) usage ;;
    esac
done
shift $((OPTIND - 1))
parts=("$@")
((${#parts[@]})) || parts=("${all_parts[@]}")
tools=(cc jq)
for part in "${parts[@]}"; do
    [[ " ${all_parts[*]} " == *" $part "* ]] || usage
    [[ $part != hyperfine-* ]] || tools+=(hyperfine)
done
for tool in "${tools[@]}"; do
    command -v "$tool" >/dev/null || { echo "calibrate.sh: $tool is not installed" >&2 && exit 2; }
done

root=$(cd "$(dirname "$0")/../.." && pwd)
assay=${ASSAY:-$root/assay}
work=$(mktemp -d)
neighbour=''

stop_neighbour() {
    if [[ -n $neighbour ]]; then
        kill "$neighbour"
        wait "$neighbour" 2>/dev/null || true
        neighbour=''
    fi
}
trap 'stop_neighbour; rm -rf "$work"' EXIT
keep=${keep:-$work/results}
mkdir -p "$keep" "$work/suite"
export ASSAY_CACHE=$work/cache

# Every run gets new builds, each with an id of its own, so that no two sides are ever one file in memory.
build() {
    cc -O2 -pthread -Wl,--build-id=uuid "${@:2}" -o "$work/$1" "$root/bench/calibration/work.c"
}

cc -O2 -o "$work/bursts" "$root/bench/calibration/bursts.c"
build old
for batches in 400 600 800 1000 1200; do
    echo "$batches" >"$work/suite/$batches.in"
    "$work/old" <"$work/suite/$batches.in" >"$work/suite/$batches.ans"
done

by_assay() {
    local status=0
    "$assay" bench "$work/suite" -s "$work/old" -s "$work/new" --budget 5s --json "$@" >"$work/log" 2>&1 || status=$?
    if ((status > 1)) || ! jq -e 'all(.solutions[]; .verdict == "AC")' "$1" >/dev/null; then
        cat "$work/log" >&2
        exit 3
    fi
}

# The same five cases in one command, as many times as fit in the same 5 s.
by_hyperfine() {
    local each="for input in '$work'/suite/*.in; do '$work'/{side} < \"\$input\"; done"
    if [[ ! -f $work/pace.json ]]; then
        hyperfine --style none -L side old --runs 5 --export-json "$work/pace.json" "$each" 2>/dev/null
    fi
    hyperfine --style none -L side old,new --warmup 1 --export-json "$1" \
        --runs "$(jq '[2.5 / .results[0].mean | floor - 1, 2] | max' "$work/pace.json")" "$each" 2>/dev/null
}

# shellcheck disable=SC2016 # The dollars are jq's.
definitions='
    def count(test): "\(map(select(test)) | length) of \(length)";
    def percent: . * 10000 | round / 100;
    def estimates(ratio): map(ratio - 1) | (add / length) as $mean
        | "estimated change \($mean | percent)%, spread \(map(pow(. - $mean; 2)) | add / length | sqrt | percent)%";
    def total($metric): first(.comparisons[] | select(.case == null and .metric == $metric)) // {};
    def alarm($status): any(.comparisons[]; .status == $status);
    def caught($metric): "caught in \(count(total($metric).status == "regression"))";
    # hyperfine gives no verdict. These are the two usual ways to draw one from its figures.
    def ratio: .results[1].mean / .results[0].mean;
    def past_threshold: ratio > 1.02;
    def significant: .results[1].mean - .results[0].mean
        > 2.7 * ([.results[] | .stddev * .stddev / (.times | length)] | add | sqrt);
    def verdicts: "past 2% in \(count(past_threshold)), and also significant at 99% in "
        + "\(count(past_threshold and significant)); \(estimates(ratio))";
'

run_part() {
    local part=$1 load=$2 count=10 old=() new=() flags=() tool=by_assay summary
    case $part in
        same)
            count=100 flags=(--threshold 2%)
            summary='"false alarms in \(count(alarm("regression"))), false improvements in \(count(alarm("improvement"))); "
                + "total CPU time shown to be within 5% in \(count(total("cpu") | .low >= 1 / 1.05 and .high <= 1.05)); "
                + estimates(total("cpu").ratio)' ;;
        same-default)
            count=100
            summary='"total CPU time unchanged in \(count(total("cpu").status == "unchanged")), "
                + "false alarms in \(count(alarm("regression")))"' ;;
        slower)
            count=20 new=(-DEXTRA_PERCENT=3) flags=(--threshold 2%)
            summary='caught("cpu") + "; " + estimates(total("cpu").ratio)' ;;
        sleep) new=(-DSLEEP_MS=3) summary='caught("wall")' ;;
        thread) old=(-DTHREADS=2) summary='caught("wall")' ;;
        memory)
            # With the 1.4 MiB that the bare process holds, these are 20% apart.
            old=(-DMEMORY_KIB=16384) new=(-DMEMORY_KIB=19950)
            summary='caught("memory") + "; " + estimates(total("memory").ratio)' ;;
        hyperfine-same) count=20 tool=by_hyperfine summary=verdicts ;;
        hyperfine-slower) count=20 new=(-DEXTRA_PERCENT=3) tool=by_hyperfine summary=verdicts ;;
    esac
    local files=() started=$SECONDS run
    for ((run = 1; run <= ${runs:-$count}; run++)); do
        build old "${old[@]}"
        build new "${new[@]}"
        files+=("$keep/$part-$load-$run.json")
        "$tool" "${files[-1]}" "${flags[@]}"
    done
    summary=$(jq -rs "$definitions $summary" "${files[@]}")
    printf '%-16s  %-6s  %s (%d s)\n' "$part" "$load" "$summary" $((SECONDS - started))
}

for load in "${loads[@]}"; do
    if [[ $load == bursts ]]; then
        "$work/bursts" &
        neighbour=$!
    fi
    for part in "${parts[@]}"; do
        run_part "$part" "$load"
    done
    stop_neighbour
done
