<problem short-name="rcmp6">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual"/><test method="manual"/></tests>
    </testset>
  </judging>
  <assets><checker name="std::rcmp6.cpp" type="testlib"/></assets>
</problem>
