"""The formats that hold sentences, parts of speech and lemmas, and reading back what a person changed in them."""
