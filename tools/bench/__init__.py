"""The load test: `python -m tools.bench --help`. docs/performance.md gives the method."""
