"""Studying a corpus's spelling: edit rules, reports, search and regularisation."""
