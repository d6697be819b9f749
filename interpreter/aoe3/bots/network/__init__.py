"""The expert's network: what it reads, what it works out, and the file that holds it."""
