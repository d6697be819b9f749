"""Feature files as text: reading and writing them. Nothing here knows the rules."""
