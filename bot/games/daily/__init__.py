"""The daily challenge: its hands, schedule, scores and posts."""
