"""Wildcards in file names, which Windows shells leave to the program."""

import glob
from collections.abc import Iterable
from pathlib import Path


def expanded(files: Iterable[Path]) -> list[Path]:
    """Each pattern's matches, in order. A name that exists, or that matches nothing, stays as it is."""
    return [match for file in files for match in _matches(file) or [file]]


def _matches(file: Path) -> list[Path]:
    # Only * and ? are wild on Windows, where "[GM] party" is an ordinary name.
    literal = glob.glob(glob.escape(str(file)))  # noqa: PTH207
    return [Path(each) for each in sorted(literal or glob.glob(str(file).replace("[", "[[]")))]  # noqa: PTH207
