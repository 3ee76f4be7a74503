"""TEI and other XML, and the tags that hold decisions."""
