import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.training import PAPER, SMALL, describe_lead
from benchmarks.training_limit import operations_a_pair
from benchmarks.training_runs import Arrival, Run, arrival
from hexapla.config.engines import check_engine
from hexapla.train.encoding import Pieces


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([30, 40, 44], (275, "interpolated")),
        ([43], (100, "measured")),
        ([45], (100, "at most")),
        ([30, 40], (200, "more than")),
    ],
)
def test_the_time_to_a_target_says_how_it_is_known(scores, expected):
    runs = [Run(number, 100 * number, chrf) for number, chrf in enumerate(scores, 1)]
    assert arrival(runs, 43) == expected


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("interpolated", "estimate", "Hexapla is 4.0x sooner (an estimate)"),
        ("at most", "interpolated", "Hexapla is at least 4.0x sooner"),
        ("interpolated", "more than", "Hexapla is at least 4.0x sooner"),
        ("interpolated", "at most", "Hexapla is at most 4.0x sooner"),
        ("more than", "estimate", "no ratio follows from these runs"),
        ("at most", "at most", "no ratio follows from these runs"),
    ],
)
def test_a_ratio_of_bounds_is_a_bound(ours, theirs, expected):
    assert describe_lead(Arrival(100, ours), Arrival(400, theirs)) == expected


@pytest.mark.parametrize("contender", [PAPER, SMALL])
def test_stock_sockeye_can_train_its_recipes(contender):
    assert check_engine(contender.for_epochs(0.5, checks=3).recipe) is None


def test_the_operations_of_a_pair_are_those_that_torch_counts():
    recipe = SMALL.recipe
    pair = Pieces(list("abcdef"), list("ghijklmnop"))
    shape = (recipe.width, recipe.heads, recipe.encoder_layers, recipe.decoder_layers)
    model = torch.nn.Transformer(*shape, recipe.feed_forward, batch_first=True)
    source, target = (torch.zeros(1, n, recipe.width, requires_grad=True) for n in (7, 11))
    with FlopCounterMode(display=False) as counter:
        torch.nn.Linear(recipe.width, 11)(model(source, target)).sum().backward()
    assert operations_a_pair(recipe, [pair]) == counter.get_total_flops()
