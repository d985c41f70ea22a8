"""What every layer uses: errors, parsing, the clock, and the packages `database`, `events` and `limits`."""
