<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="3" failures="3" errors="0" skipped="0" time="0">
<testsuite name="benchmarks" tests="3" failures="3" errors="0" skipped="0" time="0">
  <testcase classname="benchmarks.cpu" name="json" time="0"><failure message="regression 1.10× slower: CPU time – → –, interval 1.080× to 1.12× slower" type="regression">regression 1.10× slower: CPU time – → –, interval 1.080× to 1.12× slower
sides: old → new
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.wall" name="json" time="0"><failure message="regression 1.10× slower: wall time – → –, interval 1.080× to 1.12× slower" type="regression">regression 1.10× slower: wall time – → –, interval 1.080× to 1.12× slower
sides: old → new
threshold: 5%</failure></testcase>
  <testcase classname="benchmarks.cpu" name="xml" time="0"><failure message="regression 1.10× slower: CPU time – → –, interval 1.080× to 1.12× slower" type="regression">regression 1.10× slower: CPU time – → –, interval 1.080× to 1.12× slower
sides: old → new
threshold: 5%</failure></testcase>
</testsuite>
</testsuites>
