"""Duels in which the server plays one seat: against the house, or against the ghost of a game."""
