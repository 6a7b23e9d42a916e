"""What is said about the mistakes that come up in many exercises."""

import math
from collections.abc import Callable

from teachlib.words import Text, later

NATURAL_LOG = later("That is in nats: you used the natural logarithm. Bits need log2.")
LOG_TEN = later("You used the base-10 logarithm. Bits need log2.")
NO_MINUS = later(
    "The sign is wrong. The log of a probability is negative, so the formula has a minus."
)
ZERO_LOG_ZERO = later(
    "log2(0) has no value, but 0 log 0 counts as 0. Skip outcomes of probability 0."
)
UNWEIGHTED = later(
    "That is the plain average of the branches. Weight each one by its share of the rows."
)
LEFT_NOT_GAINED = later("That is the entropy that is left. The gain is the entropy that has gone.")
WRONG_WAY_ROUND = later(
    "Subtract the other way round: the entropy before, minus the entropy after."
)
GAIN_NOT_RATIO = later("That is the gain. Now divide by the split information.")
CLASS_ENTROPY = later(
    "You divided by the entropy of the class. Divide by the entropy of the column itself."
)
PERCENTAGE = later("That is a percentage. Give a share between 0 and 1.")


def wrong_logarithms(right: Callable[..., float]) -> dict[Callable[..., float], Text]:
    """What a function in bits becomes when its log2 is another logarithm."""
    return {
        lambda *case: right(*case) * math.log(2): NATURAL_LOG,
        lambda *case: right(*case) * math.log10(2): LOG_TEN,
    }
