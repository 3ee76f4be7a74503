"""Fitting the context model to labelled text. It knows no profile, so a profile can call it to rebuild its model."""
