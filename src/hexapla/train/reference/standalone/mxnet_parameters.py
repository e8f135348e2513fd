"""Copies parameters between MXNet's format and NumPy's `.npz`. Runs in the MXNet environment."""

import sys

import mxnet
import numpy

if __name__ == "__main__":
    given, output = sys.argv[1:]
    if given.endswith(".npz"):
        arrays = numpy.load(given)
        mxnet.nd.save(output, {name: mxnet.nd.array(arrays[name]) for name in arrays})
    else:
        arrays = mxnet.nd.load(given)
        numpy.savez(output, **{name: arrays[name].asnumpy() for name in arrays})
