#!/usr/bin/env bash
# Runs `assay bench --count-instructions --runs 1` on programs whose difference is known, and prints one line for each run.
# It needs jq, and valgrind or a readable instruction counter.
set -euo pipefail
export LC_ALL=C.UTF-8

usage() {
    cat >&2 <<END
Usage: calibrate-instructions.sh [-l LOOPS] c|python same|slower RUNS

  slower    about 0.5% more instructions
  -l LOOPS  the number of busy loops beside it (default 20)

ASSAY names another launcher than this repository's.
END
    exit 2
}

busy=20
while getopts hl: option; do
    case $option in
        l) busy=$OPTARG ;;
        *) usage ;;
    esac
done
shift $((OPTIND - 1))
(($# == 3)) || usage
language=$1 row=$2 runs=$3
[[ "$language $row $runs $busy" =~ ^(c|python)\ (same|slower)\ [1-9][0-9]*\ [0-9]+$ ]] || usage
command -v jq >/dev/null || { echo "calibrate-instructions.sh: jq is not installed" >&2 && exit 2; }

assay=${ASSAY:-$(cd "$(dirname "$0")/../.." && pwd)/assay}
"$assay" --version >/dev/null
work=$(mktemp -d)
loops=()
trap '((${#loops[@]} == 0)) || kill "${loops[@]}"; rm -rf "$work"' EXIT

write_c() {
    cat >"$1.c" <<END
int main(void) {
    volatile unsigned long state = 1;
    for (long i = 0; i < $2; i++) {
        state = state * 6364136223846793005UL + 1;
    }
    return 0;
}
END
    echo "$1.c"
}

write_python() {
    cat >"$1.py" <<END
seen: set[str] = set()
for i in range($2):
    seen.add(str(i % 1000))
END
    echo "$1.py"
}

# Python's start is a part of its count, so its loop must grow by more than 0.5%.
steps=10000000 more=50000
[[ $language == c ]] || steps=100000 more=780
wanted=regression
[[ $row == slower ]] || more=0 wanted=unchanged
old=$("write_$language" "$work/a" "$steps")
new=$("write_$language" "$work/the-new-version-with-a-longer-name" $((steps + more)))

for ((loop = 0; loop < busy; loop++)); do
    timeout $((runs * 900)) sh -c 'while :; do :; done' &
    loops+=($!)
done

# shellcheck disable=SC2016 # The dollars are jq's.
line='first(.comparisons[] | select(.metric == "instructions")) as $row
    | "\($row.status)  \(($row.ratio - 1) * 1e6 | round / 1e4)%  \($row.old) to \($row.new)  \($row.pairs) pair"
        + "  \(.environment.method.instructions)  \(.environment.elapsedSeconds | round) s"'

right=0
for ((run = 1; run <= runs; run++)); do
    status=0
    "$assay" bench -s "$old" -s "$new" --count-instructions --runs 1 --json "$work/results.json" >"$work/log" 2>&1 || status=$?
    if ((status > 1)) || ! result=$(jq -er "$line" "$work/results.json"); then
        cat "$work/log" >&2
        exit 3
    fi
    echo "$language $row  $result"
    [[ $result != "$wanted "* ]] || right=$((right + 1))
done
echo "$wanted in $right of $runs"
