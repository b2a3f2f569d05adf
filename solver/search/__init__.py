"""The searches. `programs` is the simple one, and `tables` the fast one."""
