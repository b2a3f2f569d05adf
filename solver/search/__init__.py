"""The searches. docs/search.md says what each is for; `finder` is the way in."""
