"""The Profile pane: editing what is known and what the user chose."""
