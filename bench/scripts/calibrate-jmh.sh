#!/usr/bin/env bash
# Runs `assay bench --jmh` on jars whose difference is known, and prints one line for each run.
# It needs jq, and a machine with nothing else to do.
set -euo pipefail
export LC_ALL=C.UTF-8

usage() {
    cat >&2 <<END
Usage: calibrate-jmh.sh [-s SCHEDULE] [-p PAIRS] [-o DIR] BENCHMARK ROW idle|busy RUNS

  BENCHMARK                    ROW     the change                Assay's flags
  solver, hashing, arithmetic  same    none                      --budget 30s
                               8       8% more work              --budget 30s
                               4       4% more work              --threshold 2% --budget 45s
  pausing                      gc      only more collections     --budget 30s
                               sleep   only a sleep              --budget 30s
  parallel                     thread  one thread instead of two --budget 30s

  busy         beside two busy loops
  -s SCHEDULE  Assay's --schedule
  -p PAIRS     record exactly this many pairs, with no budget
  -o DIR       keep every results file in DIR

ASSAY names another launcher than this repository's, and BENCHMARKS another benchmarks.jar.
END
    exit 2
}

fail() {
    echo "calibrate-jmh.sh: $1" >&2
    exit 2
}

schedule=auto pairs='' keep=''
while getopts hs:p:o: option; do
    case $option in
        s) schedule=$OPTARG ;;
        p) pairs=$OPTARG ;;
        o) keep=$OPTARG ;;
        *) usage ;;
    esac
done
shift $((OPTIND - 1))
(($# == 4)) || usage
method=$1 row=$2 load=$3 runs=$4
[[ $load =~ ^(idle|busy)$ && $runs =~ ^[1-9][0-9]*$ ]] || usage
[[ "$method $row" =~ ^((solver|hashing|arithmetic)\ (same|8|4)|pausing\ (same|gc|sleep)|parallel\ (same|thread))$ ]] || usage

# The old jar has 25 repeats.
repeats=25 fault=none wanted=regression flags=(--budget 30s)
case $row in
    same) wanted=unchanged ;;
    8) repeats=27 ;;
    4) repeats=26 flags=(--threshold 2% --budget 45s) ;;
    *) fault=$row ;;
esac
[[ -z $pairs ]] || flags=(--runs "$pairs")

command -v jq >/dev/null || fail "jq is not installed"
root=$(cd "$(dirname "$0")/../.." && pwd)
assay=${ASSAY:-$root/assay}
benchmarks=${BENCHMARKS:-$root/bench/target/benchmarks.jar}
"$assay" --version >/dev/null
[[ -f $benchmarks ]] || fail "build the benchmarks first, with: mvn -Dquick -DskipTests package"
work=$(mktemp -d)
loops=()
trap '((${#loops[@]} == 0)) || kill "${loops[@]}"; rm -rf "$work"' EXIT
keep=${keep:-$work/results}
mkdir -p "$keep"

# Each side is the one jar, after a folder that says what it should do.
side() {
    mkdir "$work/$1"
    echo "$2" >"$work/$1/calibration-repeats"
    echo "$3" >"$work/$1/calibration-fault"
    echo "$work/$1:$benchmarks"
}
old=$(side old 25 none)
new=$(side new "$repeats" "$fault")

if [[ $load == busy ]]; then
    for _ in 1 2; do
        timeout $((runs * 900)) sh -c 'while :; do :; done' &
        loops+=($!)
    done
fi

# shellcheck disable=SC2016 # The dollars are jq's.
line='
    def percent: if . == null then "?" else . * 1000 | round / 10 end;
    def change: if . == null then null else . - 1 end | percent;
    def mean: add / length;
    def deviation: mean as $mean | map(pow(. - $mean; 2)) | add / ([length - 1, 1] | max) | sqrt;
    first(.comparisons[] | select(.metric == "score")) as $row
    | ([$row.oldSamples, $row.newSamples] | transpose | map(.[1] / .[0] | log) | deviation) as $spread
    | "\($row.status)  \($row.ratio | change)% (\($row.low | change) to \($row.high | change))  \($row.pairs) pairs"
        + "  spread \($spread | percent)%  \($row.schedule)  \(.environment.elapsedSeconds | round) s"
        + ([.findings[] | "  " + .code] | add // "")
'

right=0
for ((run = 1; run <= runs; run++)); do
    file=$keep/jmh-$method-$row-$load-$(date +%s)-$run.json status=0
    "$assay" bench --jmh "$old" --jmh "$new" --schedule "$schedule" "${flags[@]}" --json "$file" \
        -- "CalibrationBenchmark.$method" >"$work/log" 2>&1 || status=$?
    if ((status > 1)) || ! result=$(jq -er "$line" "$file"); then
        cat "$work/log" >&2
        exit 3
    fi
    echo "$method $row $load  $result"
    [[ $result != "$wanted "* ]] || right=$((right + 1))
done
echo "$wanted in $right of $runs"
