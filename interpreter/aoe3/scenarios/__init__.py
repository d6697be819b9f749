"""Gherkin scenarios: `gherkin/` reads them, `matching/` finds each step among `steps/`, and `runner.py` plays them."""
