import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hexapla.train.encoding import END, START
from hexapla.train.fast.batches import Candidates, deal
from hexapla.train.fast.packing import IDS, POSITIONS, PREVIOUS_IDS, SENTENCES, row_widths
from hexapla.train.pairs import Pairs, Sentences


def pairs_of_lengths(lengths, pieces=50):
    random = np.random.default_rng(0)

    def side(sizes):
        ids = random.integers(END + 1, pieces, sizes.sum())
        ids[sizes.cumsum() - 1] = END
        return Sentences(ids, sizes, sizes.cumsum() - sizes)

    return Pairs(*map(side, np.array(lengths).T))


def verse_like(count):
    random = np.random.default_rng(0)
    source = random.gamma(5, 7, count) + 2
    return np.stack([source, source * random.uniform(0.8, 1.2, count)], 1).astype(int)


def dealt(pairs, size, unit="tokens", seed=0):
    return deal(pairs, row_widths(pairs), size, unit, np.random.default_rng(seed))


def unpacked(rows):
    for source, target in zip(rows.source.swapaxes(0, 1), rows.target.swapaxes(0, 1), strict=True):
        for number in range(1, source[SENTENCES].max() + 1):
            first, second = (side[:, side[SENTENCES] == number] for side in (source, target))
            assert list(first[POSITIONS]) == list(range(first.shape[1]))
            assert list(second[POSITIONS]) == list(range(second.shape[1]))
            assert list(second[PREVIOUS_IDS]) == [START, *second[IDS][:-1]]
            yield list(first[IDS]), list(second[IDS])


@given(
    st.lists(st.tuples(st.integers(1, 30) | st.integers(1, 900), st.integers(1, 30)), min_size=1),
    st.sampled_from([(1, "tokens"), (200, "tokens"), (1, "sentences"), (3, "sentences")]),
)
def test_an_epoch_holds_every_pair_once_and_whole(lengths, batching):
    pairs = pairs_of_lengths(lengths)
    sides = (map(list, np.split(side.ids, side.starts[1:])) for side in pairs)
    found = [pair for rows in dealt(pairs, *batching) for pair in unpacked(rows)]
    assert sorted(found) == sorted(zip(*sides, strict=True))


def test_rows_are_nearly_full_and_no_pair_is_lost_between_pools():
    pairs = pairs_of_lengths(verse_like(5000))
    batches = dealt(pairs, 1024)
    tokens = sum(np.count_nonzero(rows.target[IDS]) for rows in batches)
    assert tokens == len(pairs.target.ids)
    assert tokens / sum(rows.target[IDS].size for rows in batches) > 0.93


def test_a_sentence_batch_has_just_that_many_pairs():
    batches = dealt(pairs_of_lengths([(9, 12), (20, 15)] * 50), 16, "sentences")
    assert sorted(len(list(unpacked(rows))) for rows in batches) == [4] + [16] * 6


def test_sampled_candidates_hold_the_labels_and_stand_for_all_pieces():
    frequencies = np.arange(5000)[::-1] * (np.arange(5000) >= END)
    candidates = Candidates(frequencies, limit=256)
    for size in (64, 1024):
        rows = dealt(pairs_of_lengths(verse_like(100), pieces=4000), size)[0]
        batch = candidates.batch(rows, np.random.default_rng(0))
        ids = batch.target[IDS].flatten()
        assert batch.candidates[batch.labels][ids > 0].equal(ids[ids > 0])
        assert (batch.labels[ids == 0] == -1).all()
        assert len(batch.candidates.unique()) == len(batch.candidates) < 2000
        assert len(batch.candidates) % 256 == 0
        assert round(float(batch.corrections.exp().sum())) == np.count_nonzero(frequencies)
