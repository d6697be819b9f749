"""The files that a designer starts from. They work as they are."""
