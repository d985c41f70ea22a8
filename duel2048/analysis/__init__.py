"""Stored analyses of games: asked for by readers, and worked out in the background by `engine.analysis`."""
