import pytest

from ctxbench.core.case_folding import fold_case


@pytest.mark.parametrize(
    ("text", "other_text"), [("aB", "Ab"), ("σσ", "Σς"), ("\xb5", "\u03bc"), ("ǆ", "ǅ"), ("é/A", "É/a")]
)
def test_fold_case_equates_letters_with_the_same_upper_case(text, other_text):
    assert fold_case(text) == fold_case(other_text)


@pytest.mark.parametrize(
    ("text", "other_text"),
    [("k", "\u212a"), ("s", "\u017f"), ("i", "\u0131"), ("i", "İ"), ("ß", "ẞ"), ("ß", "ss"), ("𐐀", "𐐨")],
)
def test_fold_case_distinguishes_letters_that_javascript_does(text, other_text):
    assert fold_case(text) != fold_case(other_text)


def test_fold_case_returns_one_character_per_code_unit():
    assert fold_case("İ😀ß\udce9") == "İ\ud83d\ude00ß\udce9"
