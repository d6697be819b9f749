"""The four questions that the lab answers. Each takes a `Run` and rules, and gives a `Report`."""
