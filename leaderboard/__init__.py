"""Boards, ratings and statistics."""
