"""What is known and what the user chose."""
