"""Breaks a real stack while clients duel on it, then checks that nothing was lost. See docs/reliability.md."""
