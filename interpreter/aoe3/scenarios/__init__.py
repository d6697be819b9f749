"""Gherkin scenarios. `features.py` reads them, `phrasebook.py` matches their steps, and `run.py` plays them."""
