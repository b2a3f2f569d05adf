"""What keeps a crowd in order: turns for the work in hand, and budgets for each asker."""
