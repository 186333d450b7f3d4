import subprocess
import sys

import pytest

import bedroll


def printed(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1]


def test_the_package_gives_its_public_names_and_no_others():
    assert [getattr(bedroll, name).__name__ for name in bedroll.__all__] == bedroll.__all__
    assert set(bedroll.__all__) <= set(dir(bedroll))
    with pytest.raises(AttributeError, match="Journal"):
        _ = bedroll.Journal


@pytest.mark.parametrize("setting", ["enable", "disable"])
def test_the_library_leaves_its_callers_collector_as_it_was(setting):
    code = f"""
import contextlib, gc
def collector(): return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
def stop(done): raise KeyboardInterrupt
gc.{setting}()
before = collector()
from bedroll import Campaign
campaign = Campaign.sample("wasteland")
campaign.odds()
campaign.simulate(runs=2)
with contextlib.suppress(KeyboardInterrupt):
    campaign.simulate(runs=2, progress=stop)
print(collector() == before)
"""
    assert printed(code) == "True"


def test_a_command_collects_garbage_only_once_it_is_imported():
    code = """
import atexit, gc, sys
from bedroll.cli import main
early = "pydantic" in sys.modules
atexit.register(lambda: print(early, gc.isenabled()))
sys.argv[1:] = ["--version"]
main()
"""
    assert printed(code) == "False True"


def test_an_everyday_command_loads_no_analysis_rule_language_or_other_command(tmp_path):
    bedroll.Campaign.sample("wasteland", file := tmp_path / "campaign.bedroll").close()
    code = f"""
import atexit, sys
from bedroll.cli import main
atexit.register(lambda: print(*sys.modules))
sys.argv[1:] = ["rest", "--auto", "-c", {str(file)!r}]
main()
"""
    unneeded = {"bedroll.analysis", "bedroll.rulefiles", "bedroll.web", "bedroll.cli.travel", "ruamel.yaml"}
    loaded = set(printed(code).split())
    assert "bedroll.cli.rests" in loaded
    assert not loaded & unneeded
