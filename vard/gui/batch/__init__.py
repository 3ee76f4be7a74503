"""The Batch pane: normalising many files at once."""
