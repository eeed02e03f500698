"""``test_box_lists(key)`` in test_keys_01.py is given the key of q-box-lists in chapter 1."""

from contextlib import closing

import numpy as np
import pytest

from livebook.question.typed import Parser
from tests.book.asked import questions


class Key:
    """What the notebook says, to be compared with what a test computes."""

    def __init__(self, key, parser):
        self.key, self.parser, self.is_compared = key, parser, False

    def holds(self, *truths):
        """For each option of a choice, whether it is true."""
        self.is_compared = True
        assert [bool(truth) for truth in truths] == self.key["right"]

    def equals(self, computed, *mistakes, rel=1e-6):
        """The right value, and then those of the first mistakes. For a formula, give functions."""
        self.is_compared = True
        rng, texts = np.random.default_rng(0), self.key["values"][: 1 + len(mistakes)]
        for text, wanted in zip(texts, [computed, *mistakes], strict=True):
            for _ in range(3 if self.key["variables"] else 1):
                point = [draw(variable, rng) for variable in self.key["variables"]]
                value = wanted(*point) if point else wanted
                stated = self.parser.value(text, self.key, point)
                assert stated == pytest.approx(value, rel=rel, abs=1e-9), (text, point)


def draw(variable, rng):
    low, high = variable["low"], variable["high"]
    return int(rng.integers(low, high + 1)) if variable["whole"] else rng.uniform(low, high)


@pytest.fixture(scope="session")
def parser():
    with closing(Parser()) as started:
        yield started


@pytest.fixture
def key(request, parser):
    name = request.node.originalname.replace("test", "q", 1).replace("_", "-")
    (asked,) = (a for a in questions(request.path.stem[-2:]) if a.label == name)
    yield (given := Key(asked.question.key, parser))
    assert given.is_compared
