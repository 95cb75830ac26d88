#!/usr/bin/env bash
# Times identical code against itself, again and again, and prints the samples that ErrorRatesTest draws from.
# A line is one run of one series: its name, the old samples and the new samples, separated by tabs.
set -euo pipefail
export LC_ALL=C.UTF-8

if (($# != 1)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    cat >&2 <<END
Usage: record-noise.sh RUNS >FILE

It needs jq, gcc and Python, and takes about 30 s for each run.
ASSAY names another launcher than this repository's, and BENCHMARKS another benchmarks.jar.
END
    exit 2
fi

root=$(cd "$(dirname "$0")/../.." && pwd)
assay=${ASSAY:-$root/assay}
benchmarks=${BENCHMARKS:-$root/bench/target/benchmarks.jar}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
gcc -O2 -pthread "$root/bench/calibration/work.c" -o old
cp old new
echo 600 >input
mkdir a b

# shellcheck disable=SC2016 # The dollars are jq's.
lines='
    def digits(scale): map(. * scale | round | tostring) | join(" ");
    .comparisons[] | select(.metric | IN("cpu", "wall", "score"))
    | (if .unit == "s" then 1e6 else 1e3 end) as $scale
    | ["\($name) \(.metric)", (.oldSamples | digits($scale)), (.newSamples | digits($scale))] | @tsv
'

# A false alarm exits with 1, and belongs in the record.
record() {
    "$assay" bench --json run.json "${@:2}" >log 2>&1 || (($? == 1)) || { cat log >&2 && exit 3; }
    jq -r --arg name "$1" "$lines" run.json
}

python='/usr/bin/python3 -c "sum(range(500000))'
methods=(hashing solver)
for ((run = 1; run <= $1; run++)); do
    for schedule in duet interleaved; do
        record "C $schedule" -c './old <input' -c './new <input' --runs 20 --schedule $schedule
    done
    record "Python interleaved" -c "$python\"" -c "$python;\"" --runs 12 --schedule interleaved
    method=${methods[run % 2]}
    record "JMH $method" --jmh "a:$benchmarks" --jmh "b:$benchmarks" --runs 6 -- "CalibrationBenchmark.$method"
done
