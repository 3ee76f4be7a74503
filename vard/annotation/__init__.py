"""Sentences, parts of speech and lemmas. Nothing here is true of one language only."""
