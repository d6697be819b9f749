"""A plugin's Python: finding it, running it, and the hooks that it may have."""
