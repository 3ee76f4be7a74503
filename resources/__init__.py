"""The bundled profile and sample texts."""
