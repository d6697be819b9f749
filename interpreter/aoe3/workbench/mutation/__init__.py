"""Do the scenarios pin the rules? `mutants.py` makes small changes, and `run.py` sees which of them are noticed."""
