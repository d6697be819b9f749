"""What a report is made of, and how it is written as CSV and as a page."""
