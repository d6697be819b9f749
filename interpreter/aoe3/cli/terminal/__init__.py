"""What the commands for reading and playing put on a terminal, and take from it."""
