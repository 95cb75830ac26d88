#!/usr/bin/env bash
# Times the output comparator against cmp and wc -w on large files, and prints the ratios.
#
# usage: compare-speed.sh [SHAPE...]     (the constants of OutputShape; all by default)
#   MEGABYTES  the size of each answer (1000); TMPDIR needs room for 2.5 times as much
#   RUNS       how often each command runs; the fastest run counts (3)
#
# Exits with 1 if a ratio is above its limit, and with 2 if something could not be measured.
set -euo pipefail
export LC_ALL=C

jar=$(dirname "$0")/../target/benchmarks.jar
megabytes=${MEGABYTES:-1000}
runs=${RUNS:-3}
missed=0

fail() {
  echo "compare-speed.sh: $1" >&2
  exit 2
}

[[ -f $jar ]] || fail "$jar is missing; build it with: mvn -Dquick -DskipTests package"
[[ $megabytes =~ ^[1-9][0-9]*$ && $runs =~ ^[1-9][0-9]*$ ]] || fail "MEGABYTES and RUNS must be whole numbers above 0"
(($#)) || set -- EQUAL DIGITS SHORT_TOKENS LONG_TOKENS CRLF DECIMALS ONE_TOKEN

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
files=("$work/output" "$work/answer")
program=(-XX:+UseSerialGC -cp "$jar" dev.assay.bench.grader.CompareFiles)
# The heap is far smaller than the files and than the longest token, so only a comparison that streams can finish.
compare=(java -Xmx16m "${program[@]}" compare)

# Prints the wall time of a command's fastest run, in microseconds.
fastest() {
  local best=0 run start took
  for ((run = 0; run < runs; run++)); do
    start=${EPOCHREALTIME/./}
    "$@" >"$work/printed" || fail "failed: $*"
    took=$((${EPOCHREALTIME/./} - start))
    if ((best == 0 || took < best)); then best=$took; fi
  done
  echo "$best"
}

# against NAME LIMIT COMMAND...: prints a row. LIMIT is the highest ratio that is accepted, or - for none.
against() {
  local name=$1 limit=$2 theirs verdict=
  shift 2
  theirs=$(fastest "$@" "${files[@]}")
  if [[ $limit != - ]]; then
    verdict="at most $limit: met"
    if ((ours > limit * theirs)); then
      verdict="at most $limit: MISSED"
      missed=1
    fi
  fi
  awk -v shape="$shape" -v name="$name" -v ours="$ours" -v theirs="$theirs" -v verdict="$verdict" 'BEGIN {
    printf "%-13s %6.2f s  %-15s %6.2f s  %5.2f  %s\n", shape, ours / 1e6, name, theirs / 1e6, ours / theirs, verdict
  }'
}

printf '%-13s %8s  %-24s  %5s  %s\n' shape assay against ratio limit
for shape; do
  size=$megabytes
  [[ $shape != ONE_TOKEN ]] || size=100
  java "${program[@]}" write "$shape" "${files[@]}" "$size" || fail "could not write the files for $shape"
  ours=$(fastest "${compare[@]}" "$shape" "${files[@]}")
  case $shape in
    EQUAL) against cmp 2 cmp ;;
    ONE_TOKEN) against cmp - cmp ;;
    DECIMALS) against 'wc -w, C' - wc -w ;;
    *)
      against 'wc -w, C' 1 wc -w
      against 'wc -w, C.UTF-8' 1 env LC_ALL=C.UTF-8 wc -w
      ;;
  esac
  rm "${files[@]}"
done
exit "$missed"
