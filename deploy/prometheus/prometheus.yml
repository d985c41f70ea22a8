# Scrapes the processes of deploy/systemd/. Each is scraped itself, never through the proxy.

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: duel2048
    authorization:
      credentials_file: duel2048-token # holds DUEL2048_METRICS_TOKEN
    static_configs:
      - targets: ["127.0.0.1:8001", "127.0.0.1:8002", "127.0.0.1:8010"]
