<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="8" failures="0" errors="0" skipped="0" time="0">
<testsuite name="sort" tests="8" failures="0" errors="0" skipped="0" time="0">
  <testcase classname="sort.findings" name="crlf 0.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="crlf 1.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="crlf 2.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="crlf 3.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="crlf 4.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="crlf 5.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="crlf 6.in" time="0"><system-out>warning: it has CRLF line ends</system-out></testcase>
  <testcase classname="sort.findings" name="data-generated" time="0"><system-out>note: wrote 7 cases</system-out></testcase>
</testsuite>
</testsuites>
