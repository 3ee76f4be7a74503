"""The constants that shape the context ranker's answers. They were chosen on held-out text.

Those above "After the networks" change what the networks are shown, so changing one means raising `model.VERSION` and
building the bundled profiles again. A cost is a negative natural logarithm of a probability.
"""

from typing import NamedTuple


class Beam(NamedTuple):
    """For one search through the respellings of a word."""

    in_vocabulary: bool  # if so, the trie guides the search, and otherwise the n-grams do
    width: int
    margin: float  # how far behind the best a path may fall
    results: int
    word_weight: float = 0.5  # of a word's rarity, beside the cost of its spelling
    break_cost: float = 2.5  # for making two words of one


# Letter rules
LETTER_CAUTION = 0.85  # flattens their probabilities: a new writer is more surprising than those in training
LONGEST_DETOUR = 14.0  # how far behind the cheapest a way to a given spelling may fall
WORST_COST = 40.0

# Candidates
WIDE, NARROW, FREE = Beam(True, 16, 10.0, 7), Beam(True, 6, 7.0, 4), Beam(False, 4, 6.0, 3)
WELL_KNOWN = 3  # uses, old or modern, from which a word needs only the narrow search
MOST_KNOWN_READINGS, MOST_NEIGHBOURS = 6, 3
MOST_SLIPS, SHORTEST_SLIPPED = 2, 6  # a shorter word is one slip from too many others
NO_NEIGHBOUR = 5  # the distance given to a candidate with no known spelling like the word
HOPELESS = 8.0  # a candidate so far behind the best is dropped, unless it is a known reading
ATTESTED_COUNT, ATTESTED_SHARE = 20, 0.0015  # a reading seen more often is always tried in context
ENOUGH_PAIRS = 20_000  # for the backward rules to be half trusted

# Foreign stretches
FOREIGN = 0.7  # the probability from which a word is left alone
COMMON_FOREIGN_WORD = 1 / 400  # the chance that a foreign word is any one of the listed common words
ENTER_FOREIGN, ENTER_AT_PAUSE, LEAVE_FOREIGN, LEAVE_AT_PAUSE = 2e-4, 3e-3, 0.05, 0.35
MOST_FOR_FOREIGN, MOST_AGAINST_FOREIGN = 5.5, 9.0  # so that no single word decides

# The document
LEAST_SPEECHES = 3  # lines that a word must head to be a speech prefix
FEWEST_SPEAKERS = 2
STANZA, UNSTOPPED = 150, 0.55  # where this share of the lines within so many words lack punctuation, it is supplied
PASSAGE = 30  # words on each side that show how old a passage is
HABIT_PRIOR = 40  # respelled types after which a document's own habits count as much as the model's

# Varieties
VARIETY_EDIT_PRIOR = 300  # respelled words after which a variety's own edits count as much as the model's
VARIETY_PAIR_PRIOR = 4  # uses of a word after which its known spellings count as much as the letter rules
VARIETY_SHARE_PRIOR = 0.15  # words of each variety that a text is taken to hold before it is read
NEW_WRITER = 0.1  # the chance that a word is spelt by rule, however well its spellings are known
NEAR_MISS = 7.0  # an unknown spelling that a known word gives at no greater cost

# Context
SETTLED = 0.998  # a type whose best candidate is so likely is not looked at in context
PLAUSIBLE, MOST_SHORTLISTED = 0.0007, 6
COMMON_WORD = 12  # the phrase classifier knows a rarer word by its ending alone
PHRASE_SMOOTHING = 0.3
# Context at face value, before the word network corrects it.
CONTEXT_WEIGHTS = {
    "lead in pair to the left": 0.4,
    "lead in pair to the right": 0.4,
    "lead in phrase classifier": 0.8,
    "lead in hand classifier": 0.5,
}

# After the networks
LEAST_JOIN = 0.02
TEMPERATURE = 1.4  # divides the log odds of a likely change
MODERN_RATE = 0.0015  # of words that look old, in present-day text
OLD_RATES = {0.008: 0.15, 0.03: 0.25, 0.15: 0.6}  # in old texts, each with its share of them
OLD_TEXT, OLD_QUOTATION = 0.75, 0.001  # the chances before any word is read
TELLING = 0.8  # the probability from which an unknown spelling's change is a sign of an old text
QUOTATION = 15  # words on each side
WELL_READ = 1_000_000  # words of training, short of which a model may simply not know a text's old spellings
