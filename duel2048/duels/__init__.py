"""A duel and its two seats: getting ready, the clock and the ending. Other apps add the kinds of duel."""
