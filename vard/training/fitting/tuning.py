"""The sizes and schedules with which models are fitted. They were chosen on held-out text."""

from typing import NamedTuple


class Schedule(NamedTuple):
    """For a classifier's embeddings."""

    epochs: int
    learning_rate: float
    dropout: float  # hiding some features stops the classifier from leaning on the rarest
    feature_decay: float
    option_decay: float


class Shape(NamedTuple):
    """For a network."""

    widths: tuple[int, ...]  # of the hidden layers
    most_steps: int
    members: int = 1  # of the ensemble


# Embeddings
FIRST_ACCUMULATOR = 0.1
FIRST_SPREAD = 0.04  # of the weights before training
COMMON_FEATURE = 20  # uses, below which an embedding starts at zero

# Letter rules
LETTER_WIDTH, UNIT_ORDER = 64, 6
FEW_PAIRS = 2000
LETTERS_TO_TRAIN_ON = 3_000_000
LETTERS = Schedule(epochs=7, learning_rate=0.06, dropout=0.15, feature_decay=0.04, option_decay=0.1)
# Fewer pairs need more passes, with more of the features hidden.
LETTERS_BELOW = {FEW_PAIRS: LETTERS._replace(epochs=20, dropout=0.3), 20_000: LETTERS._replace(epochs=12, dropout=0.3)}
LETTERS_ADAPTED = LETTERS._replace(epochs=3, learning_rate=0.02)
FEWEST_NEW_SPELLINGS = 20  # fewer show no habit, and are not worth the wait for a new spelling model

# Context
PHRASE_WIDTH, HAND_WIDTH = 48, 32
PHRASES = Schedule(epochs=2, learning_rate=0.08, dropout=0.08, feature_decay=0.015, option_decay=0.03)
HANDS = Schedule(epochs=4, learning_rate=0.05, dropout=0.3, feature_decay=0.02, option_decay=0.03)
MOST_PHRASE_INSTANCES, RANDOM_RIVALS = 1_000_000, 5
LARGE_CORPUS = 1_000_000  # words, above which triples seen once are not kept and hands are not learned

# Networks
BATCH, MOST_EPOCHS, LEARNING_RATE, WEIGHT_DECAY, INPUT_NOISE = 256, 16, 0.004, 0.25, 0.12
TYPE_NETWORK = WORD_NETWORK = Shape((32, 12), 24_000, members=3)
JOIN_NETWORK = Shape((24, 8), 4000, members=2)
SMALL_NETWORK = Shape((32, 16), 5000)  # for gaps, and for groups of spellings
FOLDS = 5
FEWEST_WORDS = 20
MOST_WORDS_A_WORK, MOST_WORDS = 130_000, 2_500_000
# Users bring single words, letters and books. Each length gets this share of the words.
TEXT_LENGTHS = {1: 0.002, 6: 0.01, 40: 0.04, 300: 0.15, 2500: 0.4, 15_000: 0.398}
