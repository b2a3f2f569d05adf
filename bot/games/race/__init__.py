"""Live matches in a channel."""
