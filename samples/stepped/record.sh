#!/usr/bin/env bash
# Records results.jtl, perfmon.jtl and prometheus.json into the working directory, in 3 minutes.
# Requires node, curl, prometheus, jmeter with the plugins jpgc-casutg and jpgc-perfmon, and
# PerfMon's ServerAgent on port 4444. The agent runs commands for any client and listens on every
# interface, so start it in a container or a network namespace. Arguments are passed to jmeter.
set -euo pipefail
source_directory=$(dirname "$0")
temp_directory=$(mktemp -d)
trap 'kill $(jobs -p); wait; rm -rf "$temp_directory"' EXIT

node "$source_directory/server.js" 18100 &
server_pid=$!
cat >"$temp_directory/prometheus.yml" <<'YAML'
scrape_configs:
  - { job_name: shop, scrape_interval: 1s, static_configs: [{ targets: ["127.0.0.1:18100"] }] }
YAML
prometheus --config.file="$temp_directory/prometheus.yml" --storage.tsdb.path="$temp_directory/data" \
  --web.listen-address=127.0.0.1:18101 --log.level=error &
# Prometheus discovers its targets every 5 seconds.
sleep 8

# JMeter appends to existing files.
rm -f results.jtl perfmon.jtl
start_seconds=$(date +%s)
jmeter -n -t "$source_directory/plan.jmx" -l results.jtl -j "$temp_directory/jmeter.log" \
  -JserverPid="$server_pid" -Jsample_variables=tenant -Jjmeter.save.saveservice.url=false "$@"
curl -fsS -o prometheus.json http://127.0.0.1:18101/api/v1/query_range \
  --data-urlencode 'query={__name__=~"pool_.+"}' -d "start=$start_seconds" -d "end=$(date +%s)" -d step=1
