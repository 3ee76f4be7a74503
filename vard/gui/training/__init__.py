"""The Training pane: learning from normalised files, measuring, and sampling."""
