"""Files that say what the modern forms of their words are."""
