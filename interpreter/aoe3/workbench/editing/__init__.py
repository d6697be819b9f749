"""Help while typing, for the page and the language server alike. Start at `assistant.py`."""
