"""The key bar shows a letter with one meaning in neighbouring panes."""

from itertools import pairwise

import pytest

from ctxbench.tui.panes.registry import PANES, get_pane_class


def get_label_words_by_letter(pane_name):
    """Return the words of each label that the pane shows, by the first key of its binding if that is a letter."""
    words_by_letter = {}
    for binding in get_pane_class(pane_name).BINDINGS:
        key = binding.key.split(",")[0]
        if binding.show and len(key) == 1:
            words_by_letter.setdefault(key, set()).update(binding.description.split())
    return words_by_letter


@pytest.mark.parametrize(("first", "second"), list(pairwise(PANES)))
def test_shared_letter_has_related_labels(first, second):
    first_words, second_words = get_label_words_by_letter(first), get_label_words_by_letter(second)
    shared_letters = first_words.keys() & second_words.keys()
    assert [letter for letter in shared_letters if first_words[letter].isdisjoint(second_words[letter])] == []
