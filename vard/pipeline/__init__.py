"""A profile put to work: the stages from a text to its decisions, in their order."""
