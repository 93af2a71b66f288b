# Prometheus rules for replicas scraped as the job "unpark". docs/operations.md says what to do
# about each.
groups:
  - name: unpark
    rules:
      - alert: UnparkDown
        expr: up{job="unpark"} == 0 or absent(up{job="unpark"})
        for: 2m
        labels: { severity: critical }
        annotations: { summary: A replica cannot be scraped or none is left. }

      - alert: UnparkOverloaded
        expr: >
          sum(rate(unpark_requests_total{outcome="overloaded"}[5m]))
          / sum(rate(unpark_requests_total[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations: { summary: Over 1% of requests are refused with a 503. }

      - alert: UnparkSlow
        expr: >
          histogram_quantile(0.5,
          sum by (le) (rate(unpark_request_duration_seconds_bucket{route="/solve"}[5m]))) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Half of the calls to /solve take over 100 ms. }

      - alert: UnparkLimitsReached
        expr: >
          sum(rate(unpark_requests_total{outcome="limit_reached"}[15m]))
          / sum(rate(unpark_requests_total{outcome=~"solved|unsolvable|limit_reached"}[15m])) > 0.05
        for: 15m
        labels: { severity: warning }
        annotations: { summary: Over 5% of searches end without a proof. }

      - alert: UnparkMemoryNearBudget
        expr: avg_over_time(unpark_memory_used_bytes[10m]) / unpark_memory_budget_bytes > 0.8
        for: 5m
        labels: { severity: warning }
        annotations: { summary: Requests hold over 80% of a replica's memory budget. }

      - alert: UnparkConnectionsNearLimit
        expr: unpark_connections / unpark_connections_limit > 0.8
        for: 5m
        labels: { severity: warning }
        annotations: { summary: Over 80% of a replica's connections are in use. }

      - alert: UnparkLogLinesDropped
        expr: rate(unpark_log_lines_dropped_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations: { summary: The reader of a replica's log is not keeping up. }

      - alert: UnparkRestarting
        expr: changes(process_start_time_seconds{job="unpark"}[30m]) > 2
        labels: { severity: warning }
        annotations: { summary: A replica has restarted three times in half an hour. }
