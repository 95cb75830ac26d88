#!/usr/bin/env bash
# Plants 10% more work in one of ten functions, and counts how often `assay bench --explain` names that function first.
# It needs jq, and for C also gcc and valgrind.
set -euo pipefail
export LC_ALL=C.UTF-8

usage() {
    cat >&2 <<END
Usage: calibrate-explain.sh [-o DIR] c|java|python|jmh RUNS

The ten functions do equal work. In each run another one does twice as much, which adds 10% to the whole.

  -o DIR  keep every results file in DIR

ASSAY names another launcher than this repository's. For jmh, JMH is a class path with JMH and its annotation processor.
END
    exit 2
}

keep=''
while getopts ho: option; do
    case $option in
        o) keep=$OPTARG ;;
        *) usage ;;
    esac
done
shift $((OPTIND - 1))
[[ $# == 2 && $1 =~ ^(c|java|python|jmh)$ && $2 =~ ^[1-9][0-9]*$ ]] || usage
language=$1 runs=$2
[[ $language != jmh || -n ${JMH:-} ]] || usage

assay=${ASSAY:-$(cd "$(dirname "$0")/../.." && pwd)/assay}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
keep=${keep:-$work/results}
mkdir -p "$keep"

# Prints a template for each function. The function numbered $1 gets twice the usual count of steps, which is $2.
each() {
    local n text
    for n in {0..9}; do
        text=${3//NAME/part$n}
        echo "${text//STEPS/$((n == $1 ? 2 * $2 : $2))}"
    done
}

java_parts() {
    each "$1" 20000 'static long NAME(long x) { for (int i = 0; i < STEPS; i++) x = (x ^ x >>> 7) * 31 + i; return x; }'
    echo "static long all(long x) { $(each 0 0 'x = NAME(x);') return x; }"
}

# Writes one side into the folder $1, with the function numbered $2 slowed, and adds its flags to the array of sides.
side() {
    local folder=$work/$1
    mkdir -p "$folder"
    case $language in
        c)
            {
                each "$2" 1000000 '__attribute__((noipa)) unsigned long NAME(unsigned long x) {
                    for (int i = 0; i < STEPS; i++) x = (x ^ x >> 7) * 31 + i; return x; }'
                echo "int main(void) { unsigned long x = 1; $(each 0 0 'x = NAME(x);') return x == 42; }"
            } >"$folder/work.c"
            sides+=(-s "$folder/work.c")
            ;;
        python)
            {
                each "$2" 100000 $'def NAME(x):\n    for i in range(STEPS):\n        x = (x * 31 + i) & 65535\n    return x'
                each 0 0 'NAME(1)'
            } >"$folder/work.py"
            sides+=(-s "$folder/work.py")
            ;;
        java)
            echo "public class Work { $(java_parts "$2") public static void main(String[] args) {
                long x = 1; for (int i = 0; i < 800; i++) x = all(x); System.out.println(x); } }" >"$folder/Work.java"
            sides+=(-s "$folder/Work.java")
            ;;
        jmh)
            echo "package planted; import org.openjdk.jmh.annotations.*; @State(Scope.Thread) public class Work {
                long seed = 1; $(java_parts "$2") @Benchmark public long run() { return all(seed); } }" >"$folder/Work.java"
            javac -cp "$JMH" -processor org.openjdk.jmh.generators.BenchmarkProcessor -d "$folder" "$folder/Work.java"
            sides+=(--jmh "$folder:$JMH")
            ;;
    esac
}

# shellcheck disable=SC2016 # The dollars are jq's.
line='
    def percent: if . == null then "?" else . * 1000 | round / 10 end;
    first(.comparisons[] | select(.metric == "cpu" or .metric == "score")) as $row
    | ([$row.causes[0:2][]? | "\(.function) +\(.change | percent)% (noise \(.noise | percent)%)"] | join(", ")) + "  "
        + "\($row.status) \($row.ratio - 1 | percent)%  \($row.explanation.method // "not profiled")"
        + "  \(.environment.elapsedSeconds | round) s" + ([$row.explanation.notes[]? | "  " + .] | add // "")
'

# The benchmark is compiled within its first iteration. Shorter measuring would only need more forks.
options=()
[[ $language != jmh ]] || options=(-- -wi 2)

right=0
for ((run = 1; run <= runs; run++)); do
    planted=$(((run * 7) % 10)) sides=() file=$keep/explain-$language-$(date +%s)-$run.json status=0
    side old -1
    side "new$run" "$planted"
    "$assay" bench "${sides[@]}" --explain --threshold 1% --json "$file" "${options[@]}" >"$work/log" 2>&1 || status=$?
    if ((status > 1)) || ! result=$(jq -er "$line" "$file"); then
        cat "$work/log" >&2
        exit 3
    fi
    echo "$language part$planted:  $result"
    [[ ${result%% *} != *"part$planted" ]] || right=$((right + 1))
done
echo "the planted function came first in $right of $runs"
