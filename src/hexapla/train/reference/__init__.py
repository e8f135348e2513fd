"""The reference engines: unmodified `sockeye-train`, in versions 3 and 2 (on MXNet)."""
