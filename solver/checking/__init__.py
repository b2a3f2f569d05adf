"""Judging an answer: its steps, the cards that its numbers stand for, and the rules."""
