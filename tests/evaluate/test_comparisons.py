import numpy as np
import pytest

from hexapla.evaluate.bootstrap import resamples_needed
from hexapla.evaluate.comparisons import (
    Estimate,
    Setting,
    Verdict,
    compare,
    matching_baselines,
    seed_spread,
)

BASE = Setting("tok", "base", "quick")
OTHER = Setting("tok", "dict", "quick")


def estimate(*seeds, noise=0.1, resamples=1000):
    rng = np.random.default_rng(int(1000 * sum(seeds)))
    return Estimate(list(seeds), rng.normal(np.mean(seeds), noise, resamples))


def baselines(*names):
    pairs = matching_baselines([Setting(*name.split("/")) for name in names])
    return {(str(setting), str(baseline)) for setting, baseline in pairs}


def test_a_baseline_differs_on_one_axis_and_base_is_one_wherever_it_is_listed():
    assert baselines("tok/dict/q", "tok/base/q", "syl/dict/q", "syl/base/q", "syl/base/best") == {
        ("tok/dict/q", "tok/base/q"),
        ("syl/dict/q", "syl/base/q"),
        ("syl/base/q", "tok/base/q"),
        ("syl/dict/q", "tok/dict/q"),
        ("syl/base/best", "syl/base/q"),
    }


def test_a_setting_like_no_other_is_compared_with_the_first():
    assert baselines("tok/base/liu", "syl/dict/best") == {("syl/dict/best", "tok/base/liu")}
    assert baselines("tok/base/liu") == set()


@pytest.mark.parametrize(
    ("base", "other", "verdict"),
    [
        ([40], [40], Verdict.SAME),
        ([40], [40.1], Verdict.SAME),
        ([40], [41], Verdict.BETTER),
        ([40], [39], Verdict.WORSE),
        ([39, 41], [40, 42], Verdict.SEED_NOISE),
        ([39, 41], [41], Verdict.SEED_NOISE),
        ([39.9, 40.1], [40.9, 41.1], Verdict.BETTER),
    ],
)
def test_verdicts(base, other, verdict):
    (found,) = compare({BASE: estimate(*base), OTHER: estimate(*other)}, [(OTHER, BASE)])
    assert found.verdict == verdict


@pytest.mark.parametrize("seeds", [2, 3, 5])
def test_luck_in_seeds_alone_passes_for_a_difference_one_time_in_twenty(seeds):
    rng = np.random.default_rng(seeds)
    verdicts = []
    for base, other in rng.normal(40, 1, (1000, 2, seeds)):
        estimates = {BASE: estimate(*base, noise=0.01), OTHER: estimate(*other, noise=0.01)}
        verdicts += [found.verdict for found in compare(estimates, [(OTHER, BASE)])]
    different = verdicts.count(Verdict.BETTER) + verdicts.count(Verdict.WORSE)
    assert different / len(verdicts) == pytest.approx(0.05, abs=0.02)


def test_one_real_difference_is_found_among_hundreds_of_comparisons():
    resamples = resamples_needed(200)
    scores = {f"mix{n}": 40 + n / 1000 for n in range(199)} | {"worse": 35}
    estimates = {BASE: estimate(40, resamples=resamples)} | {
        BASE._replace(data=name): estimate(score, resamples=resamples)
        for name, score in scores.items()
    }
    found = compare(estimates, matching_baselines(list(estimates)))
    assert [c.setting.data for c in found if c.verdict != Verdict.SAME] == ["worse"]


def test_the_spread_of_seeds_is_pooled():
    assert seed_spread([estimate(40)]) is None
    pooled = seed_spread([estimate(39, 41), estimate(30, 31, 32), estimate(5)])
    assert pooled == pytest.approx((4 / 3) ** 0.5)
