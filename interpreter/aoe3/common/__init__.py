"""What every other folder needs: faults, source positions, files, limits and translation."""
