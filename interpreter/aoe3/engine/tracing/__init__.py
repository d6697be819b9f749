"""Plays a moment again and looks into each step, to say why a rule did or did not act."""
