<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="6" failures="2" errors="0" skipped="1" time="2.453125">
<testsuite name="benchmarks" tests="6" failures="2" errors="0" skipped="1" time="2.453125">
  <testcase classname="benchmarks.cpu" name="parse" time="0.5"><system-out>unchanged no change: CPU time 500 ms → 500 ms, interval 1.016× faster to 1.016× slower
sides: main → patch
threshold: 5%</system-out></testcase>
  <testcase classname="benchmarks.cpu" name="sort" time="0.5625"><failure message="regression 1.13× slower: CPU time 500 ms → 563 ms, interval 1.094× to 1.16× slower" type="regression">regression 1.13× slower: CPU time 500 ms → 563 ms, interval 1.094× to 1.16× slower
sides: main → patch
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.cpu" name="merge" time="0.375"><system-out>improvement 1.33× faster: CPU time 500 ms → 375 ms, interval 1.28× to 1.39× faster
sides: main → patch
threshold: 5%</system-out></testcase>
  <testcase classname="benchmarks.cpu" name="print" time="0.515625"><skipped message="inconclusive 1.031× slower: CPU time 500 ms → 516 ms, interval 1.10× faster to 1.16× slower; about 40 more pairs would settle it">inconclusive 1.031× slower: CPU time 500 ms → 516 ms, interval 1.10× faster to 1.16× slower; about 40 more pairs would settle it
sides: main → patch
threshold: 5%</skipped></testcase>
  <testcase classname="benchmarks.cpu" name="gone" time="0"><failure message="missing: CPU time was measured in main, but not in patch" type="missing">missing: CPU time was measured in main, but not in patch
sides: main → patch
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.cpu" name="added" time="0.5"><system-out>new: CPU time – → 500 ms
sides: main → patch
threshold: 5%</system-out></testcase>
</testsuite>
</testsuites>
