#!/bin/bash
# Measures the time from saving a Python solution to the first result that --watch shows. Run it on an idle machine.
#
# usage: bench/scripts/watch-speed.sh     (RUNS, by default 11, is the number of saves)
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'kill "${watcher:-}" 2>/dev/null && wait; rm -rf "$work"' EXIT
cd "$work"

mkdir suite
for ((i = 1; i <= 50; i++)); do
    echo $i >suite/$i.in
    echo $((2 * i)) >suite/$i.ans
done
echo 'print(2 * int(input()))' >double.py
"$root/assay" --version >/dev/null # It may have to build.
mkfifo output
"$root/assay" grade suite -s double.py --require-sandbox --watch >output 2>&1 &
watcher=$!
exec 3<output

read_until() {
    local line
    while IFS= read -r -t 60 line <&3; do
        [[ $line != *"$1"* ]] || return 0
    done
    echo "watch-speed.sh: Assay did not print '$1'" >&2
    exit 2
}

for ((run = 1; run <= ${RUNS:-11}; run++)); do
    read_until Waiting
    sleep 0.3
    start=${EPOCHREALTIME/./}
    echo "# edit $$ $start" >>double.py
    read_until ", case "
    echo $(((${EPOCHREALTIME/./} - start) / 1000)) >>milliseconds
done
sort -n milliseconds | awk '{ all[NR] = $1 } END { printf "first result: median %d ms, slowest %d ms\n", all[int((NR + 1) / 2)], all[NR] }'
