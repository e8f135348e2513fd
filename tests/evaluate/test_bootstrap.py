import numpy as np
import pytest
from sacrebleu import BLEU, CHRF
from sacrebleu.significance import PairedTest

from hexapla.evaluate.bootstrap import corrected, margin, p_value, resampled_scores
from hexapla.evaluate.metrics import corpus_score, sentence_statistics
from tests.support.results import spoil, vocabulary

REFERENCES = [" ".join(vocabulary("eng")[n : n + 5 + n % 11]) for n in range(101)]


@pytest.mark.parametrize(("metric", "theirs"), [("chrf", CHRF), ("bleu", BLEU)])
def test_intervals_and_p_values_are_sacrebleus(metric, theirs, monkeypatch):
    monkeypatch.delenv("SACREBLEU_SEED", raising=False)
    rates = {"baseline": 0.3, "as good": 0.3, "a little worse": 0.33, "far worse": 0.6}
    systems = [(name, spoil(REFERENCES, "eng", rate, name)) for name, rate in rates.items()]
    _, results = PairedTest(systems, {metric: theirs()}, [REFERENCES], "bs", n_samples=2000)()
    _, expected = results.values()

    counts = [sentence_statistics(lines, REFERENCES, [metric])[metric] for _, lines in systems]
    scores = [corpus_score(metric, system) for system in counts]
    resampled = resampled_scores([(metric, system) for system in counts], 2000)
    assert list(map(margin, resampled)) == pytest.approx([e.ci for e in expected], abs=1e-4)
    ours = [p_value(scores[n] - scores[0], resampled[n] - resampled[0]) for n in (1, 2, 3)]
    assert ours == pytest.approx([result.p_value for result in expected[1:]])
    assert max(ours) > 0.05 > min(ours)


def test_holms_correction_of_both_tails():
    assert corrected([0.02, 0.001, 0.015, 0.6]) == pytest.approx([0.09, 0.008, 0.09, 1])
    assert corrected([]) == []


def test_equally_good_systems_are_called_different_one_time_in_twenty():
    rng = np.random.default_rng(1)
    differences = rng.normal(size=2000)
    p_values = [p_value(d, d + rng.normal(size=1000)) for d in differences]
    assert np.mean([corrected([p])[0] < 0.05 for p in p_values]) == pytest.approx(0.05, abs=0.015)
    assert np.mean(np.array(p_values) < 0.05) > 0.08, "without doubling, twice as many are"
