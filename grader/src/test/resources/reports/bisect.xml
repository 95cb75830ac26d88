<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="1" failures="1" errors="0" skipped="0" time="0">
<testsuite name="bisect" tests="1" failures="1" errors="0" skipped="0" time="0">
  <testcase classname="bisect.commits" name="first slow commit" time="0"><failure message="the first slow commit is c3" type="found">the first slow commit is c3
c3 Call parse twice (+25.0% against c2)
Over the whole range, the change in parse (CPU time) is +20.0%.
c3 against c0, parse (CPU time): bad, +20.0% (+19.0% to +21.0%)
c1 against c0, parse (CPU time): skipped, parse does not build
c2 against c0, parse (CPU time): good, 0.0% (-1.0% to +1.0%)
c3 against c2, parse (CPU time): confirmed, +25.0% (+20.0% to +30.0%)</failure></testcase>
</testsuite>
</testsuites>
