"""Finding numbers that reach a target: the ranges, the targets, the search and its report."""
