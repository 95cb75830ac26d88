<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="12" failures="5" errors="0" skipped="1" time="2.153">
<testsuite name="sort" tests="12" failures="5" errors="0" skipped="1" time="2.153">
  <testcase classname="sort.merge_c" name="1" time="0.001"/>
  <testcase classname="sort.merge_c" name="2" time="0.02"/>
  <testcase classname="sort.merge_c" name="10" time="0.875"/>
  <testcase classname="sort.off_c" name="1" time="0.001"><failure message="WA: line 2, token 2: expected 2, got 3" type="WA">WA: line 2, token 2: expected 2, got 3
expected:
  1 | 3
&gt; 2 | 1 2 3
got:
  1 | 3
&gt; 2 | 1 3\t2·
stderr:
  | swapped
run it again: assay grade tests/sort -s off.c --cases 1</failure></testcase>
  <testcase classname="sort.off_c" name="2" time="0.002"/>
  <testcase classname="sort.off_c" name="10" time="0.003"><failure message="RTE: killed by SIGSEGV" type="RTE">RTE: killed by SIGSEGV</failure></testcase>
  <testcase classname="sort.slow_c" name="1" time="0.001"/>
  <testcase classname="sort.slow_c" name="2" time="1.25"><failure message="TLE: over 1 s of CPU time" type="TLE">TLE: over 1 s of CPU time</failure></testcase>
  <testcase classname="sort.slow_c" name="10" time="0"><skipped message="SKIPPED: skipped">SKIPPED: skipped</skipped></testcase>
  <testcase classname="sort.typo_c" name="all cases" time="0"><failure message="CE: typo.c:3: error: expected ';'" type="CE">CE: typo.c:3: error: expected ';'
  | typo.c: In function 'main':
  | typo.c:3: error: expected ';'</failure></testcase>
  <testcase classname="sort.findings" name="crlf 2.in" time="0" file="tests/sort/2.in"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="missing-answer 3.in" time="0" file="tests/sort/3.in"><failure message="error: it has no answer" type="missing-answer">error: it has no answer
fix: add 3.ans</failure></testcase>
</testsuite>
</testsuites>
