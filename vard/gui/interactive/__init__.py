"""The Interactive pane: normalising a text word by word."""
