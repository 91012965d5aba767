"""What the commands return, and its saved form."""
