#!/bin/bash
# Compares the inputs that assay stress tries in a second, at -j 1, with the usual bash loop. Run it on an idle machine.
#
# usage: bench/scripts/stress-speed.sh [c] [python]     (default: both)
# The two sides take turns for RUNS (default 3) rounds of BUDGET (default 5) seconds each. Assay's time includes its start.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../.." && pwd)
runs=${RUNS:-3}
budget=${BUDGET:-5}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >gen.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[argc - 1]));
    for (int i = 0; i < 10; i++) printf("%d\n", rand() % 1000);
}
END
cat >reference.c <<'END'
#include <stdio.h>
int main(void) { long sum = 0, n; while (scanf("%ld", &n) == 1) sum += n; printf("%ld\n", sum); }
END
cat >gen.py <<'END'
import random, sys
random.seed(int(sys.argv[1]))
for _ in range(10):
    print(random.randrange(1000))
END
echo 'import sys; print(sum(map(int, sys.stdin)))' >reference.py
sed s/sum/total/g reference.c >candidate.c
sed 's/^/pass; /' reference.py >candidate.py
for name in gen reference candidate; do cc -O2 -o $name $name.c; done

# Each of these two prints how many inputs it tried.
assay_stress() {
    "$root/assay" stress -j 1 --require-sandbox --budget "$2" --generator "gen.$1 {seed}" \
        --reference "reference.$1" -s "candidate.$1" | sed -n 's/.*tried \([0-9,]*\) input.*/\1/p' | tr -d ,
}

bash_loop() {
    # shellcheck disable=SC2016 # A fresh shell forks faster than this one, and expands the words itself.
    bash -c 'end=$((${EPOCHREALTIME/./} + $0 * 1000000))
        for ((i = 0; ${EPOCHREALTIME/./} < end; i++)); do
            $1gen$2 $i >input
            $1reference$2 <input >answer
            $1candidate$2 <input >output
            cmp -s answer output || exit
        done
        echo $i' "$budget" "$1" "$2"
}

per_second() {
    local start=${EPOCHREALTIME/./} count
    count=$("$@")
    awk "BEGIN { printf \"%.1f\", $count * 1e6 / (${EPOCHREALTIME/./} - $start) }"
}

compare() {
    local ours theirs
    assay_stress "$1" 2s >/dev/null # This fills the build cache.
    for ((run = 1; run <= runs; run++)); do
        ours=$(per_second assay_stress "$1" "${budget}s")
        theirs=$(per_second bash_loop "$2" "$3")
        awk "BEGIN { printf \"$1: Assay $ours inputs a second, the loop $theirs, ratio %.2f\n\", $ours / $theirs }"
    done
}

[ $# -gt 0 ] || set -- c python
for part; do
    case $part in
    c) compare c ./ "" ;;
    # A wrapper, such as pyenv's, would slow only the loop.
    python) compare py "$(python3 -c 'import sys; print(sys.executable)') " .py ;;
    *) echo "unknown part: $part" >&2 && exit 2 ;;
    esac
done
