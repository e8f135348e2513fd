"""The `ct2/` folder of a model, as the decoder reads it."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path

from hexapla.errors import error_in
from hexapla.files import file_sha256, read_json, write_json

CONVERSION = "ct2"
NEVER = -100.0
"""The output bias of a piece that is never a target, such as one of the source language alone."""
_RECORD = "conversion.json"


@dataclass(frozen=True)
class Lengths:
    """The lengths of the training pairs, in pieces."""

    longest_source: int
    longest_target: int
    ratio_mean: float
    """Of a target's length to its source's."""
    ratio_deviation: float

    def output_limit(self, source_length: int) -> int:
        """A length that no sound translation reaches: Sockeye's own limit cuts some short."""
        ratio = max(2, self.ratio_mean + 4 * self.ratio_deviation)
        return min(math.ceil(ratio * source_length), self.longest_target * 3 // 2) + 16


def write_record(conversion: Path, lengths: Lengths) -> None:
    checksums = {path.name: file_sha256(path) for path in sorted(conversion.iterdir())}
    write_json(conversion / _RECORD, {"lengths": asdict(lengths), "sha256": checksums})


def read_conversion(folder: Path) -> tuple[Lengths, frozenset[str]]:
    """A model's lengths and source vocabulary, once its files are known to be whole.

    CTranslate2 trusts its input: damaged weights would crash it, or translate wrongly.
    """
    conversion = folder / CONVERSION
    try:
        record = read_json(conversion / _RECORD)
        for name, checksum in record["sha256"].items():
            if file_sha256(conversion / Path(name).name) != checksum:
                raise error_in(folder, f"the model is damaged: {CONVERSION}/{name} has changed.")
        shared = conversion / "shared_vocabulary.json"
        vocabulary = shared if shared.exists() else conversion / "source_vocabulary.json"
        return Lengths(**record["lengths"]), frozenset(read_json(vocabulary))
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise error_in(folder, f"the model is damaged ({error}).") from error
