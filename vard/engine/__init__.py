"""Finding and ranking modern forms."""
