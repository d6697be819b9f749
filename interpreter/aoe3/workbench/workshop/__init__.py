"""What the workshop does with a designer's folder. It knows no HTTP."""
