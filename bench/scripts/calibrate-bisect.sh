#!/usr/bin/env bash
# Runs `assay bisect` on 30 commits with a planted slowdown, and prints one line for each run and a count.
# It needs git, jq and a C compiler.
set -euo pipefail
export LC_ALL=C.UTF-8

usage() {
    cat >&2 <<END
Usage: calibrate-bisect.sh [-o DIR] ROW idle|busy RUNS

  ROW    the commits                                   the right answer
  one    one of them adds 8% of work                   that commit
  two    two of them add 8% each                       no commit, and those two as candidates
  none   none changes the work                         not slower

  busy     beside two busy loops
  -o DIR   keep every results file in DIR

The slow commits are chosen anew for each run. ASSAY names another launcher than this repository's.
END
    exit 2
}

keep=''
while getopts ho: option; do
    case $option in
        o) keep=$(mkdir -p "$OPTARG" && realpath "$OPTARG") ;;
        *) usage ;;
    esac
done
shift $((OPTIND - 1))
(($# == 3)) || usage
row=$1 load=$2 runs=$3
[[ $row =~ ^(one|two|none)$ && $load =~ ^(idle|busy)$ && $runs =~ ^[1-9][0-9]*$ ]] || usage

root=$(realpath "$(dirname "$0")/../..")
assay=${ASSAY:-$root/assay}
work=$(mktemp -d)
loops=()
trap '((${#loops[@]} == 0)) || kill "${loops[@]}"; rm -rf "$work"' EXIT
if [[ $load == busy ]]; then
    for _ in 1 2; do
        timeout $((runs * 300)) sh -c 'while :; do :; done' &
        loops+=($!)
    done
fi

commit() {
    git add . && git -c user.name=calibration -c user.email=calibration@example.org -c commit.gpgsign=false commit -qm "$1"
}

# Makes the commits in the current directory, and prints the ids of the slow ones, whose numbers are the arguments.
make_history() {
    local percent=0 number
    git init -q
    cp "$root/bench/calibration/work.c" .
    echo 1500 >input
    echo "#define EXTRA_PERCENT 0" >change.h
    commit "Start"
    for number in {1..30}; do
        [[ " $* " != *" $number "* ]] || percent=$((percent + 8))
        printf '/* %d */\n#define EXTRA_PERCENT %d\n' "$number" "$percent" >change.h
        commit "Change $number"
        [[ " $* " != *" $number "* ]] || git rev-parse HEAD
    done
}

right=0
for ((run = 1; run <= runs; run++)); do
    case $row in
        one) count=1 outcome=found ;;
        two) count=2 outcome=several-steps ;;
        none) count=0 outcome=not-slower ;;
    esac
    mapfile -t numbers < <(shuf -i 1-30 -n "$count" | sort -n)
    mkdir "$work/$run" && cd "$work/$run"
    wanted=$(make_history "${numbers[@]}" | paste -sd ' ')
    json=${keep:-$work}/$row-$load-$run.json
    "$assay" bisect --good HEAD~30 --build 'cc -O2 -pthread -include change.h work.c -o work' -c './work <input' \
        --json "$json" >"$json.txt" 2>&1 || (($? == 1)) || { cat "$json.txt" >&2 && exit 2; }
    got=$(jq -r '.bisection | [.outcome, .commit // empty] + .candidates | join(" ")' "$json")
    verdict=wrong
    if [[ $got == "$outcome${wanted:+ $wanted}" ]]; then
        verdict=right right=$((right + 1))
    fi
    jq -r --arg start "$row $load: slow at ${numbers[*]:-none}, $verdict" '"\($start), \(.bisection.outcome), "
        + "\(.bisection.steps | length) steps, \([.bisection.steps[].pairs] | add // 0) pairs, "
        + "\(.environment.elapsedSeconds | round) s"' "$json"
done
echo "$right of $runs right"
