"""The formats in which text recognition and transcription platforms describe a page."""
