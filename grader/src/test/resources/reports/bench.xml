<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="3" failures="0" errors="0" skipped="0" time="1.25">
<testsuite name="benchmarks" tests="3" failures="0" errors="0" skipped="0" time="1.25">
  <testcase classname="benchmarks.cpu" name="sort [quick]" time="0.5"><system-out>CPU time 500 ms</system-out></testcase>
  <testcase classname="benchmarks.memory" name="sort [quick]" time="0"><system-out>peak memory 2.86 MiB</system-out></testcase>
  <testcase classname="benchmarks.cpu" name="sort [other]" time="0.75"><system-out>CPU time 750 ms</system-out></testcase>
</testsuite>
</testsuites>
