"""All SQL, written to run on SQLite and PostgreSQL alike.

Functions take a connection from `Database.read` or `Database.write`, so the caller decides what
one transaction holds.
"""
