"""The language server: it carries the assistant's answers to an editor."""
