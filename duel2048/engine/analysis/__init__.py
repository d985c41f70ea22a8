"""Analysing a game: what each move lost against the best, and how kind the tiles were.

`results` and `models` need no NumPy, so a process that only reads stored analyses never loads it.
"""
