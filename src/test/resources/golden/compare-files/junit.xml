<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="jtl-analyze" tests="16" failures="4" errors="0" skipped="0">
  <testsuite name="steady-a.jtl → steady-slow-search.jtl" tests="16" failures="4" errors="0" skipped="0">
    <testcase name="Net total" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><failure message="regressed: TP90 82 ms → 98 ms, +19.5% (+10.7% to +25.6%)">regressed: TP90 82 ms → 98 ms, +19.5% (+10.7% to +25.6%)</failure></testcase>
    <testcase name="Add to cart" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 31 ms → 34 ms, +9.7% (-4.7% to +25.8%)</system-out></testcase>
    <testcase name="Browse again [tx]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><failure message="regressed: TP50 75 ms → 92 ms, +22.7% (+10.4% to +34.1%)">regressed: TP50 75 ms → 92 ms, +22.7% (+10.4% to +34.1%)</failure></testcase>
    <testcase name="Checkout [tx]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 126 ms → 126 ms, +0.0% (-17.5% to +12.1%)</system-out></testcase>
    <testcase name="Home" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 27 ms → 28 ms, +3.7% (-4.6% to +12.0%)</system-out></testcase>
    <testcase name="Home-0 [sub]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 19 ms → 20 ms, +5.3% (-6.5% to +12.7%)</system-out></testcase>
    <testcase name="Home-1 [sub]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 3 ms → 4 ms, +33.3% (-13.8% to +33.3%)</system-out></testcase>
    <testcase name="Home-2 [sub]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 3 ms → 3 ms, +0.0% (+0.0% to +33.3%)</system-out></testcase>
    <testcase name="Pay" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 92 ms → 86 ms, -6.5% (-20.4% to +5.2%)</system-out></testcase>
    <testcase name="Product again" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 25 ms → 23 ms, -8.0% (-22.4% to +6.4%)</system-out></testcase>
    <testcase name="Search again" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><failure message="regressed: TP50 46 ms → 64 ms, +39.1% (+26.5% to +53.1%); TP90 86 ms → 121 ms, +40.7% (+17.6% to +59.8%)">regressed: TP50 46 ms → 64 ms, +39.1% (+26.5% to +53.1%); TP90 86 ms → 121 ms, +40.7% (+17.6% to +59.8%)</failure></testcase>
    <testcase name="Search, by &quot;name&quot;" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><failure message="regressed: TP50 47 ms → 60 ms, +27.7% (+18.6% to +38.3%); TP90 92 ms → 125 ms, +35.9% (+20.2% to +50.5%)">regressed: TP50 47 ms → 60 ms, +27.7% (+18.6% to +38.3%); TP90 92 ms → 125 ms, +35.9% (+20.2% to +50.5%)</failure></testcase>
    <testcase name="Đăng nhập" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 54 ms → 56 ms, +3.7% (-8.7% to +12.0%)</system-out></testcase>
    <testcase name="Đăng nhập-0 [sub]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 39 ms → 42 ms, +7.7% (-12.3% to +20.5%)</system-out></testcase>
    <testcase name="Đăng nhập-1 [sub]" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 11 ms → 11 ms, +0.0% (-12.9% to +18.2%)</system-out></testcase>
    <testcase name="商品详情" classname="steady-a_jtl → steady-slow-search_jtl" time="0"><system-out>unchanged: TP50 27 ms → 27 ms, +0.0% (-5.2% to +10.5%)</system-out></testcase>
  </testsuite>
</testsuites>
