# Prometheus rules for unpark's replicas, whatever job scrapes them. docs/operations.md says what
# to do about each.
groups:
  - name: unpark
    rules:
      - alert: UnparkDown
        expr: >
          (up == 0 and on (job, instance) last_over_time(unpark_build_info[1d]))
          or absent(unpark_build_info)
        for: 2m
        labels: { severity: critical }
        annotations: { summary: A replica cannot be scraped or none is left. }

      - alert: UnparkSolverFault
        expr: increase(unpark_solver_faults_total[1h]) > 0
        labels: { severity: critical }
        annotations: { summary: An answer failed its own check and was not sent. }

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
        annotations: { summary: A replica cannot write all of its log. }

      - alert: UnparkRestarting
        expr: >
          changes(process_start_time_seconds[30m]) > 2
          and on (job, instance) last_over_time(unpark_build_info[30m])
        labels: { severity: warning }
        annotations: { summary: A replica has restarted three times in half an hour. }
