"""The invariants. Each gives a line for every violation, and its docstring is its name in the report."""
