"""An editor's work on a text: emendations, notes, merging and correcting the transcription."""
