"""The workshop's routes, with a file for each tab of its page."""
