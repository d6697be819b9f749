"""The games that `aoe3 check` plays: random ones, and trials that are steered towards what a designer has written."""
