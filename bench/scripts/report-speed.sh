#!/usr/bin/env bash
# Makes pages of 100,000 results in several shapes, and times Chromium from its start to a screenshot of each.
# Exits with 1 if a page has 15 MB or more, or adds 2 s or more to the time that an empty page takes.
set -euo pipefail
export LC_ALL=C

assay=${ASSAY:-$(dirname "$0")/../../assay}
runs=${RUNS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
browser=(chromium --headless --disable-gpu --disable-background-networking --disable-component-update --no-first-run
  '--host-resolver-rules=MAP * ~NOTFOUND' '--window-size=1280,900' "--user-data-dir=$work/profile")
if [ "$(id -u)" = 0 ]; then
  browser+=(--no-sandbox)
fi

# results SOLUTIONS CASES SHARE_FAILING: each failure has its own message, and a solution's first ten have 2 kB of stderr.
results() {
  awk -v solutions="$1" -v cases="$2" -v failing="$3" 'BEGIN {
    srand(1)
    while (length(noise) < 2000) noise = noise "<debug> "
    printf "{\"format\":\"assay-results\",\"formatVersion\":1,\"command\":\"grade\",\"suites\":[{\"name\":\"sort\","
    printf "\"path\":\"sort\",\"judging\":\"tokens\",\"timeLimitSeconds\":1,\"memoryLimitBytes\":268435456,\"cases\":["
    for (c = 0; c < cases; c++)
      printf "%s{\"name\":\"secret/%d\",\"inputBytes\":%d,\"inputStart\":\"%s\"}", c ? "," : "", c, 400 + 200 * c, substr(noise, 1, 300)
    printf "]}],\"results\":["
    for (s = 0; s < solutions; s++) {
      slowest = rand(); failed = 0
      for (c = 0; c < cases; c++) {
        time = (0.001 + slowest * (c / cases) ^ 2) * (0.8 + 0.2 * rand())
        printf "%s{\"suite\":\"sort\",\"solution\":\"student-%d.c\",\"case\":\"secret/%d\",", (s || c) ? "," : "", s, c
        printf "\"cpuSeconds\":%.6f,\"wallSeconds\":%.6f,\"peakMemoryBytes\":%d,", time, time + 0.001, 3e6 + 2e8 * time
        if (rand() >= failing) { print "\"verdict\":\"AC\"}"; continue }
        if (failed++ < 10) printf "\"detail\":{\"stderr\":\"%s\"},", noise
        printf "\"verdict\":\"WA\",\"message\":\"line 1, token 1: expected %.50f, got %.50f\"}\n", rand(), rand()
      }
    }
    print "]}"
  }'
}

# median COMMAND...: its median wall time in milliseconds.
median() {
  for _ in $(seq "$runs"); do
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null 2>&1 || [ $? = 1 ]
    echo $(((${EPOCHREALTIME/./} - start) / 1000))
  done | sort -n | sed -n "$(((runs + 1) / 2))p"
}

show() {
  rm -f "$work/shot.png"
  median "${browser[@]}" "--screenshot=$work/shot.png" "file://$1"
  [ -s "$work/shot.png" ]
}

echo '<p>empty' >"$work/empty.html"
empty=$(show "$work/empty.html")
echo "empty page: shown in $empty ms"
status=0
for shape in '200 500 0.02' '200 500 0.7' '1 100000 0.1' '10000 10 0.3'; do
  read -r solutions cases failing <<<"$shape"
  results "$solutions" "$cases" "$failing" >"$work/results.json"
  rm -f "$work/page.html"
  written=$(runs=1 median "$assay" report "$work/results.json" --html "$work/page.html")
  bytes=$(wc -c <"$work/page.html")
  shown=$(show "$work/page.html")
  echo "$solutions by $cases, $failing failing: $bytes bytes, written in $written ms, shown in $shown ms"
  if ((bytes >= 15000000 || shown - empty >= 2000)); then
    status=1
  fi
done
exit $status
