"""The search, which lives in the engine, under the name that programs already import."""

from duel2048.engine.search import EMPTY_CELL, OPEN_MERGE, STUCK, best_slide, worth

__all__ = ["EMPTY_CELL", "OPEN_MERGE", "STUCK", "best_slide", "worth"]
