"""The coach's hints, under the name that they were released with."""

from solver.coach import HINTS, Hints, hints

__all__ = ["HINTS", "Hints", "hints"]
