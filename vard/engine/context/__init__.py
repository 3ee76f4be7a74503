"""The default ranker: learned spelling, context and calibrated confidence."""
