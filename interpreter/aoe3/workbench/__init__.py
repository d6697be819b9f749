"""What both front ends share: checking rules, and running a game session."""
