"""The lab in the workshop: its questions, the long jobs that answer them, and the reports that are kept."""
