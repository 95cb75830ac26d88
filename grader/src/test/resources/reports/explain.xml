<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="3" failures="3" errors="0" skipped="0" time="0">
<testsuite name="benchmarks" tests="3" failures="3" errors="0" skipped="0" time="0">
  <testcase classname="benchmarks.cpu" name="json" time="0"><failure message="regression +10.0%: CPU time – → –, interval +8.0% to +12.0%" type="regression">regression +10.0%: CPU time – → –, interval +8.0% to +12.0%
sides: old → new
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.wall" name="json" time="0"><failure message="regression +10.0%: wall time – → –, interval +8.0% to +12.0%" type="regression">regression +10.0%: wall time – → –, interval +8.0% to +12.0%
sides: old → new
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.cpu" name="xml" time="0"><failure message="regression +10.0%: CPU time – → –, interval +8.0% to +12.0%" type="regression">regression +10.0%: CPU time – → –, interval +8.0% to +12.0%
sides: old → new
threshold: 5%</failure></testcase>
</testsuite>
</testsuites>
