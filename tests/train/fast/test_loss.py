import pytest
import torch
from torch.nn import functional

from hexapla.train.fast.loss import cross_entropy, loss_and_gradients


@pytest.mark.parametrize(("smoothing", "r_drop"), [(0, 0), (0.1, 0), (0.1, 3)])
def test_the_gradient_is_that_of_the_textbook_loss(smoothing, r_drop):
    torch.manual_seed(0)
    passes, tokens, pieces = 2 if r_drop else 1, 320, 7000  # Enough for several slices.
    inputs = [torch.randn(passes, tokens, 8), torch.randn(pieces, 8), torch.randn(pieces)]
    labels = torch.randint(pieces, (tokens,)).masked_fill(torch.rand(tokens) < 0.2, -1)
    loss, gradients = loss_and_gradients(*inputs, labels, smoothing, r_drop)

    logits = functional.linear(*(part.requires_grad_() for part in inputs))[:, labels >= 0]

    def summed(smoothing):
        expected = labels[labels >= 0].repeat(passes)
        return functional.cross_entropy(
            logits.flatten(0, 1), expected, reduction="sum", label_smoothing=smoothing
        )

    logs = logits.log_softmax(-1)
    divergence = functional.kl_div(logs, logs.flip(0), reduction="sum", log_target=True)
    expected = torch.autograd.grad(summed(smoothing) + r_drop / 2 * divergence, inputs)
    torch.testing.assert_close(tuple(gradients), expected, atol=2e-3, rtol=1e-3)
    torch.testing.assert_close(loss, summed(0) / passes)
    plain = sum(cross_entropy(states, *inputs[1:], labels) for states in inputs[0])
    torch.testing.assert_close(plain, summed(0))
