"""Exporting and printing a reading text."""
