"""`python -m solver.cli`, for where `make24` is not on the path."""

from solver.cli import main

main()
