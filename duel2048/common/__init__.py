"""What every layer uses: errors, parsing, the clock, limits, threads and publishing events."""
