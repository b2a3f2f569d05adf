"""Puzzles that members pose to their server."""
