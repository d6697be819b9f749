"""Says why the rules did or did not act on a thing, in a few sentences. Start at `inquiry.py`."""
