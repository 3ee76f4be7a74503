"""Learning from decisions, and measuring the result."""
