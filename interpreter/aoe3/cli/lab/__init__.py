"""The commands of the balance lab."""
