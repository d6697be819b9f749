"""From the text of a step to its definition and the values of its slots."""
