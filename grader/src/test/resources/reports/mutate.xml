<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="3" failures="2" errors="0" skipped="0" time="0">
<testsuite name="max" tests="3" failures="2" errors="0" skipped="0" time="0">
  <testcase classname="max.largest" name="counter-example" time="0"><failure message="WA: expected 13, got largest" type="WA">WA: expected 13, got largest
Accepted solutions disagree in max: largest and ref.py
Input:
  | 2
  | 13 3
Answer of ref.py:
  | 13
Output of largest:
  | largest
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
The case is saved as max/largest.in
Run it again: assay stress --seed=7 max -s largest</failure></testcase>
  <testcase classname="max.ref_py" name="mutant ref.py:5:0 &lt; → &lt;=" time="0"><failure message="proven wrong: &lt; → &lt;=" type="proven-wrong">proven wrong: &lt; → &lt;=
✗ ref.py:5  &lt; → &lt;=  WA: expected 1, got 2
  - largest &lt; b
  + largest &lt;= b
  It passes every case, but fails on this input.
  Input:
    | 1 1
  Answer:
    | 1
  Output of the mutant:
    | 2
  The case is saved as max/mutate-1.in
  The mutant is saved as max/largest.py</failure></testcase>
  <testcase classname="max.ref_py" name="mutants" time="0"><system-out>14 mutants: 1 caught, 12 survived, 1 proven wrong
survived: ref.py:10  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:11  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:12  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:13  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:14  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:15  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:16  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:17  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:18  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:19  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:20  &lt; → &lt;=  gives  largest &lt;= b
survived: ref.py:21  &lt; → &lt;=  gives  largest &lt;= b</system-out></testcase>
</testsuite>
</testsuites>
