"""What a host needs: health checks, metrics, logs, backups and moving data."""
