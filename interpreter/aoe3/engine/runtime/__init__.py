"""The position as cells, and the machine that changes it. `machine.py` explains how it works."""
