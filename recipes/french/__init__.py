"""The recipe of the profile for seventeenth-century French."""
