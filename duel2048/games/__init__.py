"""One player's game as stored: its row, its log of inputs, and its replay."""
