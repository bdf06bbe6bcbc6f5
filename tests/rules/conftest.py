import pytest

from rules.language import understand


@pytest.fixture(autouse=True)
def no_other_languages():
    """A bot that an earlier test made has taught the rules its own."""
    understand(tuple)
