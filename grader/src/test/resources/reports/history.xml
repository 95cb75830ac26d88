<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="1" failures="0" errors="0" skipped="0" time="0">
<testsuite name="assay" tests="1" failures="0" errors="0" skipped="0" time="0">
  <testcase classname="assay.run" name="complete" time="0"/>
</testsuite>
</testsuites>
