from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from hexapla.draft.placing import place_cuts
from hexapla.text import WORD, tokens


def placed(marked, target, links=()):
    """The target, with a `/` for each one in the source."""
    parts = marked.split("/")
    cuts = [len("".join(parts[:count])) for count in range(1, len(parts))]
    found = place_cuts("".join(parts), cuts, target, links)
    return found and "/".join(target[a:b] for a, b in pairwise([0, *found, len(target)]))


def test_links_outweigh_the_position():
    assert placed("a /b c d e f g", "t u v w x y z") == "t /u v w x y z"
    links = [(0, 0), (0, 1), (0, 2), (1, 3), (2, 4)]
    assert placed("a /b c d e f g", "t u v w x y z", links) == "t u v /w x y z"


def test_a_line_ends_after_its_punctuation_and_before_an_opening_quote():
    assert placed("a b c: /“d e f”", "u v: “w x y z”") == "u v: /“w x y z”"


def test_a_style_closes_before_punctuation():
    assert placed("a /b/, c", "x y, z", [(0, 0), (1, 1), (2, 2), (3, 3)]) == "x /y/, z"


def test_too_few_words_cannot_be_placed():
    assert placed("a /b /c", "x, y.") is None


words = st.lists(st.sampled_from(["a", "bb,", "“c", "dd.”", "—"]), min_size=1, max_size=4)


@given(st.lists(words, min_size=2, max_size=5), st.lists(words, max_size=5), st.randoms())
def test_no_text_is_lost_and_no_line_left_empty(lines, target_lines, random):
    lines = [" ".join(line) for line in lines]
    target = " ".join(word for line in target_lines for word in line)
    count = len(tokens(" ".join(lines)))
    links = [(random.randrange(count), j) for j in range(len(tokens(target)))]
    found = placed(" /".join(lines), target, links)
    worded = [bool(WORD.search(line)) for line in lines]
    if len(WORD.findall(target)) < sum(worded):
        assert found is None
    else:
        assert found.replace("/", "") == target
        parts = found.split("/")
        assert all(WORD.search(part) for part, has in zip(parts, worded, strict=True) if has)
