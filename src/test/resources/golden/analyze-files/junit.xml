<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="jtl-analyze" tests="10" failures="2" errors="0" skipped="0">
  <testsuite name="end-timestamps.jtl" tests="10" failures="2" errors="0" skipped="0">
    <testcase name="*:max&lt;1s (Add to cart)" classname="end-timestamps_jtl" time="0"><system-out>Add to cart: Max is 113 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (Browse again [tx])" classname="end-timestamps_jtl" time="0"><system-out>Browse again [tx]: Max is 149 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (Checkout [tx])" classname="end-timestamps_jtl" time="0"><failure message="Checkout [tx]: Max is 1854 ms; the rule is *:max&lt;1s">Checkout [tx]: Max is 1854 ms; the rule is *:max&lt;1s</failure></testcase>
    <testcase name="*:max&lt;1s (Home)" classname="end-timestamps_jtl" time="0"><system-out>Home: Max is 107 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (Pay)" classname="end-timestamps_jtl" time="0"><failure message="Pay: Max is 1803 ms; the rule is *:max&lt;1s">Pay: Max is 1803 ms; the rule is *:max&lt;1s</failure></testcase>
    <testcase name="*:max&lt;1s (Product again)" classname="end-timestamps_jtl" time="0"><system-out>Product again: Max is 77 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (Search again)" classname="end-timestamps_jtl" time="0"><system-out>Search again: Max is 89 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (Search, by &quot;name&quot;)" classname="end-timestamps_jtl" time="0"><system-out>Search, by "name": Max is 140 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (Đăng nhập)" classname="end-timestamps_jtl" time="0"><system-out>Đăng nhập: Max is 96 ms; the rule is *:max&lt;1s</system-out></testcase>
    <testcase name="*:max&lt;1s (商品详情)" classname="end-timestamps_jtl" time="0"><system-out>商品详情: Max is 129 ms; the rule is *:max&lt;1s</system-out></testcase>
  </testsuite>
</testsuites>
