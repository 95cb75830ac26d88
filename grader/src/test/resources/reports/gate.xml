<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="6" failures="2" errors="0" skipped="1" time="2.453125">
<testsuite name="benchmarks" tests="6" failures="2" errors="0" skipped="1" time="2.453125">
  <testcase classname="benchmarks.cpu" name="parse" time="0.5"><system-out>unchanged 0.0%: CPU time 500 ms → 500 ms, interval -1.6% to +1.6%
sides: main → patch
threshold: 5%</system-out></testcase>
  <testcase classname="benchmarks.cpu" name="sort" time="0.5625"><failure message="regression +12.5%: CPU time 500 ms → 563 ms, interval +9.4% to +15.6%" type="regression">regression +12.5%: CPU time 500 ms → 563 ms, interval +9.4% to +15.6%
sides: main → patch
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.cpu" name="merge" time="0.375"><system-out>improvement -25.0%: CPU time 500 ms → 375 ms, interval -28.1% to -21.9%
sides: main → patch
threshold: 5%</system-out></testcase>
  <testcase classname="benchmarks.cpu" name="print" time="0.515625"><skipped message="inconclusive +3.1%: CPU time 500 ms → 516 ms, interval -9.4% to +15.6%; about 40 more pairs would settle it">inconclusive +3.1%: CPU time 500 ms → 516 ms, interval -9.4% to +15.6%; about 40 more pairs would settle it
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
