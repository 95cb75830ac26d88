<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="2" failures="1" errors="0" skipped="0" time="0">
<testsuite name="max" tests="1" failures="1" errors="0" skipped="0" time="0">
  <testcase classname="max.max_py" name="counter-example" time="0"><failure message="WA: expected 13, got max.py" type="WA">WA: expected 13, got max.py
Input:
  | 2
  | 13 3
Answer of ref.py:
  | 13
Output of max.py:
  | max.py
Standard error:
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  | debug
  (shortened; --json has up to 64 KiB, and --save writes the whole case)
The input has 7 bytes, shrunk from 900 bytes; from gen.py 7
The case is saved as max/max.py.in
Run it again: assay stress --seed=7 max -s max.py</failure></testcase>
</testsuite>
<testsuite name="sort" tests="1" failures="0" errors="0" skipped="0" time="0">
  <testcase classname="sort.findings" name="no-input-validator" time="0"><system-out>note: there is no validator</system-out></testcase>
</testsuite>
</testsuites>
