#!/usr/bin/env bash
# Runs `assay history` on twenty commits whose differences are known, and prints one line for each run.
# It needs git and gcc, and a machine with nothing else to do.
set -euo pipefail
export LC_ALL=C.UTF-8

usage() {
    cat >&2 <<END
Usage: calibrate-history.sh same|step idle|busy|changing RUNS

  same      every commit has the same code; right is no step or drift
  step      one commit, a different one in each run, adds 10% more work; right is one step, at that commit
  busy      beside two busy loops
  changing  beside two loops that are busy for 4 s and then rest for 4 s

ASSAY names another launcher than this repository's.
END
    exit 2
}

(($# == 3)) || usage
row=$1 load=$2 runs=$3
[[ $row =~ ^(same|step)$ && $load =~ ^(idle|busy|changing)$ && $runs =~ ^[1-9][0-9]*$ ]] || usage

assay=${ASSAY:-$(cd "$(dirname "$0")/../.." && pwd)/assay}
"$assay" --version >/dev/null
work=$(mktemp -d)
loops=()
trap '((${#loops[@]} == 0)) || kill "${loops[@]}"; rm -rf "$work"' EXIT

if [[ $load != idle ]]; then
    for _ in 1 2; do
        # shellcheck disable=SC2016 # The inner shell expands these.
        timeout $((runs * 600)) bash -c \
            'while :; do if [[ $0 == changing ]] && ((SECONDS / 4 % 2)); then sleep 0.2; fi; done' "$load" &
        loops+=($!)
    done
fi

# The commit with the number $2 and all later ones do 10% more work.
make_repository() {
    git init -q "$1"
    cat >"$1/work.c" <<'END'
int main(void) {
    volatile unsigned long rounds = 100000UL * WORK;
    unsigned long state = 1;
    for (unsigned long left = rounds; left > 0; left--) {
        state = (state ^ (state >> 29)) * 6364136223846793005UL + 1;
    }
    return state == 0;
}
END
    for ((commit = 0; commit <= 20; commit++)); do
        echo $((commit < $2 ? 100 : 110)) >"$1/work"
        git -C "$1" add .
        git -C "$1" -c user.name=calibration -c user.email=calibration@example.org \
            commit -q --allow-empty -m "Commit $commit."
    done
}

right=0
for ((run = 1; run <= runs; run++)); do
    slow=21 start=$SECONDS
    [[ $row == same ]] || slow=$(((run * 7 + 4) % 20 + 1))
    make_repository "$work/$run" "$slow"
    # shellcheck disable=SC2016 # The build's shell expands this.
    if ! (cd "$work/$run" && "$assay" history HEAD~20..HEAD --store "$work/store-$run" \
        --build 'gcc -O2 -DWORK=$(cat work) work.c -o run' -c ./run) >"$work/log" 2>&1; then
        cat "$work/log" >&2
        exit 3
    fi
    steps=$(sed -n 's/^ *\(\(▲\|▼\) [^ ]*\) \(at [0-9a-f]*\|in a\) /\1 /p' "$work/log" | sort -u -k3 | paste -sd ' ')
    if [[ $row == same ]]; then
        [[ -n $steps ]] || right=$((right + 1))
    elif [[ $steps =~ ^▲\ [^\ ]+\ Commit\ $slow\.$ ]]; then
        right=$((right + 1))
    fi
    [[ $row == same ]] && planted='' || planted=" at commit $slow"
    echo "$row$planted, $load: ${steps:-no step}  $((SECONDS - start)) s"
done
echo "right in $right of $runs"
