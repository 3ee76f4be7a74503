"""What a word may stand for, taken alone: the vocabulary, the letter model and the search through them."""
