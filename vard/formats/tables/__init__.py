"""Files made of rows and cells."""
