"""Completing words that have illegible letters (MorphAdorner 2.0 proposal, 3.10)."""
