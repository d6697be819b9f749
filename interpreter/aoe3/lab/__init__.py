"""The balance lab: many games, their statistics, and reports of them.

`api.py` has a function for each command. Each checks what it is asked, and hands an experiment to `launch.py`.
"""
