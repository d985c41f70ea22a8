"""A duel and its two seats: getting ready, the clock, finishing, rematch wishes and reactions."""
