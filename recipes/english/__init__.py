"""The steps that turn SCOWL and the training corpora into the bundled profile."""
