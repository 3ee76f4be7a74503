"""Clean reading texts: one model of blocks and runs, made from any source and set as Word, a web page or PDF."""
