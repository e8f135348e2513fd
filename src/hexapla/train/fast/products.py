"""Matrix products by whichever of torch's libraries is the fastest here.

torch gives float32 products to MKL, which runs at under half speed on AMD's processors, but it
gives convolutions to oneDNN. There, a product is therefore written as a 1x1 convolution.
"""

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.grad import conv2d_weight

_MKL_IS_SLOW = torch.backends.mkl.is_available() and "AMD" in str(
    torch.cpu.get_capabilities().get("cpu_name")
)
# With fewer images than this, torch hands a 1x1 convolution back to MKL.
_IMAGES = 16
# Below this width, setting a convolution up costs more than it saves.
_NARROWEST = 64


def linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`inputs @ weight.T + bias`, for matrices."""
    if not _convolves(inputs):
        return functional.linear(inputs, weight, bias)
    outputs = functional.conv2d(_as_images(inputs), weight[:, :, None, None], bias)
    return outputs.permute(0, 2, 3, 1).reshape(len(inputs), -1)


def weight_gradient(error: Tensor, inputs: Tensor) -> Tensor:
    """`error.T @ inputs`."""
    if not _convolves(inputs):
        return error.T @ inputs
    shape = (error.shape[1], inputs.shape[1], 1, 1)
    return conv2d_weight(_as_images(inputs), shape, _as_images(error)).flatten(1)


def _convolves(inputs: Tensor) -> bool:
    return (
        _MKL_IS_SLOW
        and inputs.is_cpu
        and inputs.dtype == torch.float32
        and len(inputs) % _IMAGES == 0
        and inputs.shape[1] >= _NARROWEST
    )


def _as_images(matrix: Tensor) -> Tensor:
    return matrix.reshape(_IMAGES, -1, 1, matrix.shape[1]).permute(0, 3, 1, 2)
