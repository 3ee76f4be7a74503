"""Documents, words, decisions and letter case. Knows no file format and no engine."""
