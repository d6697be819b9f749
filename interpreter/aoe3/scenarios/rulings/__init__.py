"""The page that `aoe3 test --html` writes, to hand to those who have a dispute."""
