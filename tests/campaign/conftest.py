import pytest
from support import campaign


@pytest.fixture
def camp():
    """Two hurt travellers with food for a week. In town, a Long Rest asks only for each `NAME.recovery`."""
    sheets = {"Ana": {"hp": "5/40", "end_mod": 2}, "Bo": {"hp": "10/40", "medicine": 3}}
    with campaign("wasteland", sheets, time="day 1 22:00", supplies={"Food": 14, "Water": 14}) as started:
        yield started
