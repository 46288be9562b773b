<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="jtl-analyze" tests="5" failures="5" errors="0" skipped="0">
  <testsuite name="markup-labels.jtl" tests="5" failures="5" errors="0" skipped="0">
    <testcase name="*:errors==0 (�[31mred)" classname="markup-labels_jtl" time="0"><failure message="�[31mred: Failed is 1; the rule is *:errors==0">�[31mred: Failed is 1; the rule is *:errors==0</failure></testcase>
    <testcase name="*:errors==0 (../../up)" classname="markup-labels_jtl" time="0"><failure message="../../up: Failed is 1; the rule is *:errors==0">../../up: Failed is 1; the rule is *:errors==0</failure></testcase>
    <testcase name="*:errors==0 (&lt;img src=x onerror=alert(1)>)" classname="markup-labels_jtl" time="0"><failure message="&lt;img src=x onerror=alert(1)>: Failed is 1; the rule is *:errors==0">&lt;img src=x onerror=alert(1)>: Failed is 1; the rule is *:errors==0</failure></testcase>
    <testcase name="*:errors==0 (=1+1)" classname="markup-labels_jtl" time="0"><failure message="=1+1: Failed is 1; the rule is *:errors==0">=1+1: Failed is 1; the rule is *:errors==0</failure></testcase>
    <testcase name="*:errors==0 (a|b `c` *d*)" classname="markup-labels_jtl" time="0"><failure message="a|b `c` *d*: Failed is 1; the rule is *:errors==0">a|b `c` *d*: Failed is 1; the rule is *:errors==0</failure></testcase>
  </testsuite>
</testsuites>
