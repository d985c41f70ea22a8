# For `promtool test rules`. In each case all is well for ten minutes, and then it is not.

rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="duel2048",instance="a"}', values: 1x10 0x20 }
    alert_rule_test:
      - { alertname: Duel2048ProcessDown, eval_time: 10m }
      - alertname: Duel2048ProcessDown
        eval_time: 25m
        exp_alerts:
          - exp_labels: { job: duel2048, instance: a, severity: critical }
            exp_annotations: { summary: "a does not answer." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_check_ok{check="database",instance="a"}', values: 1x10 0x20 }
    alert_rule_test:
      - { alertname: Duel2048CannotServe, eval_time: 10m }
      - alertname: Duel2048CannotServe
        eval_time: 25m
        exp_alerts:
          - exp_labels: { check: database, instance: a, severity: critical }
            exp_annotations: { summary: "a cannot reach the database, and stores no move." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_check_ok{check="redis"}', values: 1x10 0x20 }
      - { series: 'duel2048_check_ok{check="sweep"}', values: 1x30 }
    alert_rule_test:
      - { alertname: Duel2048Degraded, eval_time: 10m }
      - alertname: Duel2048Degraded
        eval_time: 25m
        exp_alerts:
          - exp_labels: { check: redis, severity: warning }
            exp_annotations: { summary: "The redis check fails. Duels go on, with slower news." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_overdue_seconds', values: 0x10 60+60x20 }
    alert_rule_test:
      - { alertname: Duel2048DuelsEndLate, eval_time: 10m }
      - alertname: Duel2048DuelsEndLate
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Duels end late. Look at the worker." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_duel_late_seconds_bucket{le="1.0"}', values: 0+10x10 100x20 }
      - { series: 'duel2048_duel_late_seconds_bucket{le="5.0"}', values: 0+10x30 }
      - { series: 'duel2048_duel_late_seconds_bucket{le="+Inf"}', values: 0+10x30 }
    alert_rule_test:
      - { alertname: Duel2048DuelsEndLate, eval_time: 10m }
      - alertname: Duel2048DuelsEndLate
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Duels end late. Look at the worker." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_commit_seconds_bucket{le="0.1"}', values: 0+10x10 100x20 }
      - { series: 'duel2048_commit_seconds_bucket{le="1.0"}', values: 0+10x30 }
      - { series: 'duel2048_commit_seconds_bucket{le="+Inf"}', values: 0+10x30 }
    alert_rule_test:
      - { alertname: Duel2048SlowCommits, eval_time: 10m }
      - alertname: Duel2048SlowCommits
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Moves wait over 250 ms to be stored. Look at the database's disk." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_refusals_total{code="server_error"}', values: 0x10 60+60x20 }
      - { series: 'duel2048_refusals_total{code="too_fast"}', values: 0+600x30 }
    alert_rule_test:
      - { alertname: Duel2048ServerErrors, eval_time: 10m }
      - alertname: Duel2048ServerErrors
        eval_time: 25m
        exp_alerts:
          - exp_labels: { code: server_error, severity: warning }
            exp_annotations: { summary: "Clients are getting server_error. The logs have the cause." }

  - interval: 1m
    input_series:
      - { series: 'duel2048_turned_away_total{work="start"}', values: 0x10 60+60x20 }
      - { series: 'duel2048_turned_away_total{work="heavy"}', values: 0+60x30 }
    alert_rule_test:
      - { alertname: Duel2048Full, eval_time: 10m }
      - alertname: Duel2048Full
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Players wait for room. Add server processes, or cores." }
