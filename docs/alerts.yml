# Prometheus alert rules for workers scraped as the job "namedrop". Set the thresholds to suit your feed.
groups:
  - name: namedrop
    rules:
      - alert: NamedropLagging
        expr: max by (job, partition) (namedrop_lag) > 10000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Partition {{ $labels.partition }} is {{ $value }} offsets behind. Add workers, up to one a partition.

      - alert: NamedropSilent
        expr: sum by (job) (rate(namedrop_records_total[15m])) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: No worker has committed a record for half an hour. See whether the producers are sending.

      - alert: NamedropDown
        expr: absent(namedrop_ready{job="namedrop"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No worker is ready. Read their logs, and run namedrop check.

      - alert: NamedropDeadLetterSpike
        expr: >
          sum by (job) (increase(namedrop_dead_letters_total[10m])) > 10
          and sum by (job) (increase(namedrop_dead_letters_total[10m]))
            > 0.01 * sum by (job) (increase(namedrop_records_total[10m]))
        labels: { severity: warning }
        annotations:
          summary: Over 1% of records are dead letters. Run namedrop dead-letters list.
