"""What each step does: those built in, and those from rule files and plugins."""
