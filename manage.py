#!/usr/bin/env python
"""The `duel2048` command, for a checkout."""

from duel2048.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
