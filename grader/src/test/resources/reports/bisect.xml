<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="1" failures="1" errors="0" skipped="0" time="0">
<testsuite name="bisect" tests="1" failures="1" errors="0" skipped="0" time="0">
  <testcase classname="bisect.commits" name="first slow commit" time="0"><failure message="the first slow commit is c3" type="found">the first slow commit is c3
First slow commit
  c3 Call parse twice  1.25× slower against c2
  Over the whole range, the change in parse (CPU time) is 1.20× slower.

Steps
  Commit  Against        Change                    99% interval  Pairs
  c3      c0       1.20× slower           1.19× to 1.21× slower      6  bad        Call parse twice
  c1      c0                  –                               –      –  skipped    Rename everything, Rename everything, Rename everything,
    parse does not build
  c2      c0          no change  1.010× faster to 1.010× slower      6  good       Tidy
  c3      c2       1.25× slower           1.20× to 1.30× slower     12  confirmed  Call parse twice</failure></testcase>
</testsuite>
</testsuites>
