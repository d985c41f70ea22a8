"""The path of a move, and starting and ending solo games."""
