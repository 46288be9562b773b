<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="jtl-analyze" tests="3" failures="0" errors="0" skipped="0">
  <testsuite name="src/test/resources/recorded/steady-a.jtl" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="p95&lt;1s (Net total)" classname="src/test/resources/recorded/steady-a_jtl" time="0"><system-out>Net total: TP95 is 109 ms; the rule is p95&lt;1s</system-out></testcase>
  </testsuite>
  <testsuite name="src/test/resources/recorded/steady-b.jtl" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="p95&lt;1s (Net total)" classname="src/test/resources/recorded/steady-b_jtl" time="0"><system-out>Net total: TP95 is 108 ms; the rule is p95&lt;1s</system-out></testcase>
  </testsuite>
  <testsuite name="src/test/resources/recorded/steady-c.jtl" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="p95&lt;1s (Net total)" classname="src/test/resources/recorded/steady-c_jtl" time="0"><system-out>Net total: TP95 is 113 ms; the rule is p95&lt;1s</system-out></testcase>
  </testsuite>
</testsuites>
