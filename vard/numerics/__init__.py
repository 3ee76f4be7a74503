"""Arrays, hashing, counts and networks. Nothing here knows about language, and nothing here is fitted."""
