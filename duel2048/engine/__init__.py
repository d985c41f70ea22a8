"""The rules of 2048 and of a duel: pure functions on immutable values, from the standard library alone."""
