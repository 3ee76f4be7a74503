"""The Analysis pane: reports, search and edit rules."""
