"""Variations on the example game, registered as a real package would be."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from bedroll import rulesets

EXAMPLE = Path(__file__).parent.parent / "examples/lantern"


@contextmanager
def on_the_path(folder):
    """Make the packages in a folder count as installed, for a while."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        forget()
        try:
            yield
        finally:
            forget()


def forget():
    sys.modules.pop("lantern", None)
    rulesets.load.cache_clear()
    rulesets._installed.cache_clear()


def lantern(folder, changes=None, entry="lantern = lantern:RULESET"):
    """Put the example game in a folder, with some of its code replaced."""
    shutil.copytree(EXAMPLE / "lantern", folder / "lantern", ignore=shutil.ignore_patterns("__pycache__"))
    code = (folder / "lantern/__init__.py").read_text()
    for old, new in (changes or {}).items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    (folder / "lantern/__init__.py").write_text(code)
    (about := folder / "lantern-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: lantern\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[bedroll.rulesets]\n{entry}\n")
    return folder
