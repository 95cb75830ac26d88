#!/usr/bin/env bash
# Counts how often `assay bench --jmh`, and two plain JMH runs, get the right answer on jars whose difference is known.
# It needs cc, jq, the JDK's jar, and a machine with nothing else to do.
set -euo pipefail
export LC_ALL=C.UTF-8

all_parts=(slower same plain-slower plain-same)

usage() {
    cat >&2 <<END
Usage: calibrate-jmh.sh [-n RUNS] [-l idle|bursts] [-w WORK] [-s SCHEDULE] [-f FORKS] [-o DIR] [PART...]

  slower        8% more work, at the default threshold: is it found within 60 s?
  same          identical jars: false alarms
  plain-slower  as "slower", by one plain JMH run of each jar
  plain-same    as "same", by one plain JMH run of each jar

  -n RUNS      runs of each part (10)
  -l LOAD      only on the idle machine, or only beside a process that takes CPU in bursts (default: both)
  -w WORK      a method of CalibrationBenchmark: arithmetic (default) or solver
  -s SCHEDULE  Assay's --schedule (auto)
  -f FORKS     forks in a plain run (5, as is JMH's default)
  -o DIR       keep every results file in DIR

With no PART, slower and plain-slower run. ASSAY names another launcher than this repository's.
END
    exit 2
}

fail() {
    echo "calibrate-jmh.sh: $1" >&2
    exit 2
}

runs=10 loads=(idle bursts) method=arithmetic schedule=auto forks=5 keep=''
while getopts hn:l:w:s:f:o: option; do
    case $option in
        n) runs=$OPTARG ;;
        l) loads=("$OPTARG") ;;
        w) method=$OPTARG ;;
        s) schedule=$OPTARG ;;
        f) forks=$OPTARG ;;
        o) keep=$OPTARG ;;
        *) usage ;;
    esac
done
shift $((OPTIND - 1))
[[ $runs =~ ^[1-9][0-9]*$ && $forks =~ ^[1-9][0-9]*$ ]] || usage
[[ ${loads[0]} =~ ^(idle|bursts)$ && $method =~ ^(arithmetic|solver)$ ]] || usage
(($#)) || set -- slower plain-slower
for part; do
    [[ " ${all_parts[*]} " == *" $part "* ]] || usage
done
for tool in cc jq jar; do
    command -v "$tool" >/dev/null || fail "$tool is not installed"
done

root=$(cd "$(dirname "$0")/../.." && pwd)
assay=${ASSAY:-$root/assay}
"$assay" --version >/dev/null
[[ -f $root/bench/target/benchmarks.jar ]] || fail "build the benchmarks first, with: mvn -Dquick -DskipTests package"
work=$(mktemp -d)
neighbour=''
trap '[[ -z $neighbour ]] || kill "$neighbour"; rm -rf "$work"' EXIT
keep=${keep:-$work/results}
mkdir -p "$keep"
cc -O2 -o "$work/bursts" "$root/bench/calibration/bursts.c"
benchmark="CalibrationBenchmark.$method"

# 27 repeats are 8% more than 25.
for side in old:25 same:25 slower:27; do
    cp "$root/bench/target/benchmarks.jar" "$work/${side%:*}.jar"
    echo "${side#*:}" >"$work/calibration-repeats"
    jar --update --file "$work/${side%:*}.jar" -C "$work" calibration-repeats
done

by_assay() {
    local status=0
    "$assay" bench --jmh "$work/old.jar" --jmh "$1" --schedule "$schedule" --json "$2" -- "$benchmark" \
        >"$work/log" 2>&1 || status=$?
    if ((status > 1)) || ! jq -e '.comparisons[0].ratio' "$2" >/dev/null; then
        cat "$work/log" >&2
        exit 3
    fi
}

by_plain_runs() {
    local options=("$benchmark" -f "$forks" -foe true -o "$work/log" -rf json -rff)
    java -jar "$work/old.jar" "${options[@]}" "$work/first.json"
    java -jar "$1" "${options[@]}" "$work/second.json"
    jq -s 'map(.[0].primaryMetric)' "$work/first.json" "$work/second.json" >"$2"
}

# shellcheck disable=SC2016 # The dollars are jq's.
definitions='
    def tally(test): "\(map(select(test)) | length) of \(length)";
    def tenths: . * 10 | round / 10;
    def mean: add / length;
    def deviation: mean as $mean | map(pow(. - $mean; 2)) | add / ([length - 1, 1] | max) | sqrt;
    def estimates: "estimated change \((mean - 1) * 100 | tenths)%, spread \(deviation * 100 | tenths)%";
    def score: first(.comparisons[] | select(.metric == "score"));
    def seconds: .environment.elapsedSeconds;
    def pair_spread: [.oldSamples, .newSamples] | transpose | map(.[1] / .[0] | log) | deviation;
    def assay: "regression within 60 s in \(tally(score.status == "regression" and seconds <= 60)); "
        + "\(map(score.ratio) | estimates); spread of a pair \(map(score | pair_spread) | mean * 100 | tenths)%; "
        + "mean \(map(seconds) | mean | round) s, longest \(map(seconds) | max | round) s";
    # JMH gives no verdict. These are the two usual ways to draw one from its figures.
    def ratio: .[1].score / .[0].score;
    def apart: .[1].scoreConfidence[0] > .[0].scoreConfidence[1];
    def plain: "past 5% in \(tally(ratio > 1.05)), and with intervals apart too in \(tally(ratio > 1.05 and apart)); "
        + (map(ratio) | estimates);
'

for load in "${loads[@]}"; do
    if [[ $load == bursts ]]; then
        "$work/bursts" &
        neighbour=$!
    fi
    for part; do
        tool=by_assay summary=assay files=() started=$SECONDS
        [[ $part != plain-* ]] || tool=by_plain_runs summary=plain
        for ((run = 1; run <= runs; run++)); do
            files+=("$keep/jmh-$method-$schedule-$part-$load-$run.json")
            "$tool" "$work/${part#plain-}.jar" "${files[-1]}"
            counts=$(jq -rs "$definitions $summary" "${files[@]}")
            printf '%-12s  %-6s  %s (%d s)\n' "$part" "$load" "$counts" $((SECONDS - started))
        done
    done
done
