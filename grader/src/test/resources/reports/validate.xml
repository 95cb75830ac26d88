<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="5" failures="2" errors="0" skipped="0" time="2.03">
<testsuite name="sort" tests="5" failures="2" errors="0" skipped="0" time="2.03">
  <testcase classname="sort.ac_c" name="small/1" time="0.01"/>
  <testcase classname="sort.ac_c" name="large/1" time="0.25"/>
  <testcase classname="sort.tle_c" name="does as expected" time="1.51"><system-out>TLE: case large/1: time limit exceeded; as expected</system-out></testcase>
  <testcase classname="sort.wa_c" name="does as expected" time="0.26"><failure message="AC: accepted; expected wrong answer" type="AC">AC: accepted; expected wrong answer</failure></testcase>
  <testcase classname="sort.findings" name="wrong-passes wa.c" time="0" file="tests/sort/wa.c"><failure message="error: it passes" type="wrong-passes">error: it passes</failure></testcase>
</testsuite>
</testsuites>
