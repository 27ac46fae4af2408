import pytest
from isaview.listing.functions import Opener


@pytest.fixture
def assemble():
    """One function from statements with `|` between them."""

    def assembled(arch, text):
        opener = Opener(arch)
        [function] = opener.of_text(text.replace("|", "\n"))
        assert not opener.errors
        return function

    return assembled
