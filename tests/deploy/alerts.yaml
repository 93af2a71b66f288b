# For `promtool test rules`: no alert fires for a healthy replica, and each does for a sick one.
rule_files: [../../deploy/alerts.yaml]
tests:
  - name: healthy
    interval: 1m
    input_series:
      - { series: 'up{job="pods",instance="a"}', values: 1x40 }
      - { series: 'unpark_build_info{job="pods",instance="a"}', values: 1x40 }
      # Another program, in the same job, that is down and restarts.
      - { series: 'up{job="pods",instance="b"}', values: 0+0x40 }
      - { series: 'process_start_time_seconds{job="pods",instance="b"}', values: 1+1x40 }
      - { series: unpark_solver_faults_total, values: 0+0x40 }
      - { series: 'unpark_requests_total{outcome="solved"}', values: 0+1000x40 }
      - { series: 'unpark_requests_total{outcome="overloaded"}', values: 0+5x40 }
      - { series: 'unpark_requests_total{outcome="limit_reached"}', values: 0+40x40 }
      - {
          series: 'unpark_request_duration_seconds_bucket{route="/solve",le="0.1"}',
          values: 0+9x40,
        }
      - { series: 'unpark_request_duration_seconds_bucket{route="/solve",le="1"}', values: 0+10x40 }
      - {
          series: 'unpark_request_duration_seconds_bucket{route="/solve",le="+Inf"}',
          values: 0+10x40,
        }
      - { series: unpark_memory_used_bytes, values: 10x35 100 10x4 }
      - { series: unpark_memory_budget_bytes, values: 100x40 }
      - { series: unpark_connections, values: 70x40 }
      - { series: unpark_connections_limit, values: 100x40 }
      - { series: unpark_log_lines_dropped_total, values: 7x40 }
      - { series: 'process_start_time_seconds{job="pods",instance="a"}', values: 1x20 2x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 40m, exp_samples: [] }

  - name: sick
    interval: 1m
    input_series:
      - { series: 'up{job="pods",instance="a"}', values: 1x20 0+0x20 }
      - { series: 'unpark_build_info{job="pods",instance="a"}', values: 1x20 stale }
      - { series: 'unpark_build_info{job="pods",instance="b"}', values: 1x40 }
      - { series: unpark_solver_faults_total, values: 0+0x20 1x20 }
      - { series: 'unpark_requests_total{outcome="solved"}', values: 0+1000x40 }
      - { series: 'unpark_requests_total{outcome="overloaded"}', values: 0+20x40 }
      - { series: 'unpark_requests_total{outcome="limit_reached"}', values: 0+60x40 }
      - {
          series: 'unpark_request_duration_seconds_bucket{route="/solve",le="0.1"}',
          values: 0+4x40,
        }
      - { series: 'unpark_request_duration_seconds_bucket{route="/solve",le="1"}', values: 0+10x40 }
      - {
          series: 'unpark_request_duration_seconds_bucket{route="/solve",le="+Inf"}',
          values: 0+10x40,
        }
      - { series: unpark_memory_used_bytes, values: 90x40 }
      - { series: unpark_memory_budget_bytes, values: 100x40 }
      - { series: unpark_connections, values: 90x40 }
      - { series: unpark_connections_limit, values: 100x40 }
      - { series: unpark_log_lines_dropped_total, values: 0+1x40 }
      - { series: 'process_start_time_seconds{job="pods",instance="a"}', values: 1x15 2x5 3x5 4x15 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ value: 9 }]
