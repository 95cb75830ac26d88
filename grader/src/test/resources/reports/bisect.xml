<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="1" failures="1" errors="0" skipped="0" time="0">
<testsuite name="bisect" tests="1" failures="1" errors="0" skipped="0" time="0">
  <testcase classname="bisect.commits" name="first slow commit" time="0"><failure message="the first slow commit is c3" type="found">the first slow commit is c3
First slow commit
  c3 Call parse twice  +25.0% against c2
  Over the whole range, the change in parse (CPU time) is +20.0%.

Steps
  Commit  Against  Change      99% interval  Pairs
  c3      c0       +20.0%  +19.0% to +21.0%      6  bad        Call parse twice
  c1      c0            –                 –      –  skipped    Rename everything, Rename everything, Rename everything,
    parse does not build
  c2      c0         0.0%    -1.0% to +1.0%      6  good       Tidy
  c3      c2       +25.0%  +20.0% to +30.0%     12  confirmed  Call parse twice</failure></testcase>
</testsuite>
</testsuites>
