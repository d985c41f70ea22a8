groups:
  - name: duel2048
    rules:
      - alert: Duel2048ProcessDown
        expr: up{job="duel2048"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: Duel2048CannotServe
        expr: duel2048_check_ok{check="database"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach the database, and stores no move."

      - alert: Duel2048Degraded
        expr: min by (check) (duel2048_check_ok{check!="database"}) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.check }} check fails. Duels go on, with slower news."

      - alert: Duel2048Full
        expr: sum(rate(duel2048_turned_away_total{work="start"}[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Players wait for room. Add server processes, or cores.

      - alert: Duel2048DuelsEndLate
        expr: >
          histogram_quantile(0.99, sum by (le) (rate(duel2048_duel_late_seconds_bucket[10m]))) > 2
          or max(duel2048_overdue_seconds) > 10
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Duels end late. Look at the worker.

      - alert: Duel2048SlowCommits
        expr: histogram_quantile(0.99, sum by (le) (rate(duel2048_commit_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Moves wait over 250 ms to be stored. Look at the database's disk.

      - alert: Duel2048ServerErrors
        expr: sum by (code) (rate(duel2048_refusals_total{code=~"server_error|unavailable"}[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Clients are getting {{ $labels.code }}. The logs have the cause."
