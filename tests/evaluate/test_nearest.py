from hexapla.evaluate.nearest import NearestSentences

LINES = [
    "And he said to them, follow me.",
    "And he said to the man, stand up.",
    "The sower went out to sow.",
    "A sower went out to sow his seed, and some fell by the road.",
    "",
]


def test_lines_come_nearest_first_whatever_the_case_or_punctuation():
    assert NearestSentences(LINES).search(["the SOWER went out"], 2) == [[2, 3]]


def test_a_rare_word_counts_for_more_than_a_common_one():
    assert NearestSentences(LINES).search(["to follow"], 1) == [[0]]


def test_only_lines_that_share_a_word_are_found():
    assert NearestSentences(LINES).search(["seed", "zebra", ""], 3) == [[3], [], []]
    assert NearestSentences([]).search(["seed"], 3) == [[]]


def test_a_query_of_very_common_words_still_finds_a_line():
    lines = [f"the end {n}" for n in range(2500)] + ["the end"]
    assert NearestSentences(lines).search(["the end", "the end 7"], 1) == [[2500], [7]]
