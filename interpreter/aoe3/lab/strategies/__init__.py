"""Looking for what is broken: styles, restricted play, the habits of winners, and exploits."""
