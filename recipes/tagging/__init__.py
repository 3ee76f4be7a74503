"""The bundled English tagger."""
