"""Our forward pass, gradient and optimisers against Sockeye's and torch's own."""

from contextlib import nullcontext

import pytest
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.utils._python_dispatch import TorchDispatchMode

from hexapla.train.encoding import PAD, START
from hexapla.train.fast import muon
from hexapla.train.fast.batches import Candidates
from hexapla.train.fast.schedule import Dials
from hexapla.train.hardware import Hardware
from tests.support.tiny_model import TINY, toy_job

pytestmark = pytest.mark.usefixtures("environments")


def prepare(folder, dtype=torch.float32, hardware=Hardware, **recipe):
    """A learner, one batch of all the pairs, and a stock Sockeye model with the same weights."""
    from sockeye.model import load_model

    from hexapla.train.corpus import Draw
    from hexapla.train.fast.network import write_model
    from hexapla.train.fast.setup import Epoch, Setup

    shape = {"encoder_layers": 2, "decoder_layers": 2, "batch_size": 10_000}
    job = toy_job(folder, scheme="bpe-30", pairs=40, **shape | recipe)
    setup = Setup(job, hardware(torch.device("cpu"), dtype))
    learner, frequencies = setup.learner(total=1)
    weights = learner.weights
    # Larger weights than the first ones, so that attention is far from even.
    weights.values += 0.1 * torch.randn_like(weights.values)
    weights.refresh_model()
    (rows,) = setup.epoch(Epoch(0))
    assert rows.source.shape[1] < 20
    batch = Candidates(frequencies).batch(rows, setup.corpus.random(Draw.UPDATE))
    named = weights.by_name(weights.values)
    write_model(learner.model.config, named, setup.corpus.vocabularies, folder / "model")
    stock, *_ = load_model(str(folder / "model"))
    return learner, batch, stock, setup.corpus.pairs


def sockeye_loss(model, pairs):
    """One pair a row, through `SockeyeModel.forward`."""
    source, labels = (
        pad_sequence(torch.from_numpy(side.ids).long().split(side.lengths.tolist()), True)
        for side in pairs
    )
    target = functional.pad(labels[:, :-1], (1, 0), value=START)
    lengths = functional.pad(torch.from_numpy(pairs.source.lengths)[:, None], (0, 1))
    logits = model(source[..., None], lengths, target[..., None], None)["logits"]
    return functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), ignore_index=PAD)


@pytest.mark.parametrize(
    ("dtype", "tolerance", "recipe"),
    [
        (torch.float32, 1e-4, {"width": 64, "head_start": True, "guided_updates": 9}),
        (torch.float32, 1e-4, {"layer_norm": "after", "tie_embeddings": False}),
        (torch.bfloat16, 5e-2, {}),
    ],
)
def test_a_packed_batch_gives_the_loss_and_gradient_of_sockeyes_forward_pass(
    tmp_path, dtype, tolerance, recipe
):
    learner, batch, stock, pairs = prepare(tmp_path, dtype, label_smoothing=0, **recipe)
    expected = sockeye_loss(stock.eval(), pairs)
    expected.backward()

    learner.find_gradient(batch)
    loss, tokens = learner.totals.tolist()
    assert tokens == len(pairs.target.ids)
    assert loss / tokens == pytest.approx(expected.item(), rel=tolerance / 10)
    assert learner.held_out_loss([batch]) == pytest.approx(expected.item(), rel=tolerance / 10)
    gradients = learner.weights.by_name(learner.weights.gradient)
    for name, weight in stock.named_parameters():
        if weight.requires_grad:
            assert (gradients[name] - weight.grad).norm() < 2 * tolerance * weight.grad.norm(), name


@pytest.mark.parametrize("optimizer", ["muon", "adam"])
def test_steps_are_those_of_torchs_optimisers(tmp_path, monkeypatch, optimizer):
    from hexapla.train.fast.network import is_layer_matrix
    from hexapla.train.fast.optimiser import Optimiser

    # The two Muons scale a matrix differently at first, so both iterate until they converge.
    coefficients, steps = (1.875, -1.25, 0.375), 16
    monkeypatch.setattr(muon, "ITERATIONS", [coefficients] * steps)
    weights = prepare(tmp_path)[0].weights
    changes = {"optimizer": optimizer, "weight_decay": 0.5}
    ours = Optimiser(weights, TINY.model_copy(update=changes), torch.float32)
    start = weights.by_name(weights.values.clone())
    theirs = {name: torch.nn.Parameter(value.clone()) for name, value in start.items()}

    def their_optimiser(name, weight):
        decay = 0.5 * (weight.ndim == 2)
        if optimizer == "muon" and is_layer_matrix(name, weight):
            options = {"ns_coefficients": coefficients, "ns_steps": steps}
            options |= {"momentum": muon.MOMENTUM, "adjust_lr_fn": "match_rms_adamw"}
            return torch.optim.Muon([weight], 0.01, decay, **options)
        return torch.optim.AdamW([weight], 0.01, (0.9, 0.98), weight_decay=decay)

    optimisers = {name: their_optimiser(name, weight) for name, weight in theirs.items()}
    for _ in range(3):
        for name, gradient in weights.by_name(weights.gradient.normal_()).items():
            theirs[name].grad = gradient.clone()
        ours.step(torch.tensor(0.01))
        torch.nn.utils.clip_grad_norm_(theirs.values(), TINY.clip_norm)
        for optimiser in optimisers.values():
            optimiser.step()
    for name, value in weights.by_name(weights.values).items():
        # torch's Muon always orthogonalises in bf16.
        tolerance = 0.1 if isinstance(optimisers[name], torch.optim.Muon) else 1e-3
        assert (value - theirs[name]).norm() <= tolerance * (value - start[name]).norm(), name


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_three_iterations_even_out_singular_values(dtype):
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(torch.randn(2, 96, 32), full_matrices=False)
    uneven = 1e-4 * left * torch.logspace(0, -1.7, 32) @ right
    for stack in (uneven, uneven.mT):
        values = torch.linalg.svdvals(muon.orthogonalise(stack.to(dtype)).float())
        assert 0.5 < values.min() < values.max() < 1.5
    assert not muon.orthogonalise(torch.zeros(1, 4, 8, dtype=dtype)).any()


def test_dropout_masks_differ_and_keep_the_mean(tmp_path):
    learner, *_ = prepare(tmp_path, dropout=0.25)
    dropout = learner.model.encoder.dropout
    for rows in (1000, 100_000):  # The second is larger than the stock of noise.
        first, second = dropout(torch.ones(rows, 32)), dropout(torch.ones(rows, 32))
        assert float((first == 0).float().mean()) == pytest.approx(0.25, abs=0.01)
        assert float((first * second).mean()) == pytest.approx(1, abs=0.03)
    assert dropout.eval()(first).equal(first)


def test_the_gradient_of_attention_under_dropout():
    from hexapla.train.fast.attention import _ByProducts

    queries, keys_and_values, mask, noise = (
        torch.randn(shape, dtype=torch.float64)
        for shape in ((2 * 3, 4), (2 * 5, 8), (2, 2, 3, 5), (2 * 2, 3, 5))
    )
    inputs = (queries.requires_grad_(), keys_and_values.requires_grad_(), mask, noise)
    assert torch.autograd.gradcheck(_ByProducts.apply, inputs)


class GpuPathOnCpu(Hardware):
    is_gpu = True


class RefusingToWait(TorchDispatchMode):
    """Fails on an operation that reads a value on the host, which a CUDA graph cannot record."""

    def __torch_dispatch__(self, operation, _, arguments=(), options=None):
        assert torch.Tag.data_dependent_output not in operation.tags, operation
        assert operation != torch.ops.aten.nonzero.default
        return operation(*arguments, **options or {})


def test_the_gpus_update_matches_the_cpus_and_never_waits_for_a_value(tmp_path, monkeypatch):
    # All of the GPU's path runs here but the recording itself.
    monkeypatch.setattr("hexapla.train.fast.learner.Graphed", lambda update: update)
    gradients = []
    for hardware in (Hardware, GpuPathOnCpu):
        options = {"r_drop": 1, "averaging": 0.9, "guided_updates": 9}
        learner, batch, *_ = prepare(tmp_path, hardware=hardware, **options)
        with RefusingToWait() if hardware is GpuPathOnCpu else nullcontext():
            learner.update(batch, Dials(rate=0.01, guidance=0.5), seed=0)
        gradients.append(learner.weights.gradient)
    torch.testing.assert_close(*gradients)
