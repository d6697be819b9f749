"""The browser table. Private: its routes serve the page in `static/`, and nothing else."""
