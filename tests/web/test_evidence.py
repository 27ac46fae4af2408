"""What an instruction's page says of PTX that compiles to it."""

import pytest


@pytest.mark.parametrize(
    ("path", "lacks_ptx"), [("sm90/IPA", True), ("sm75/R2UR", True), ("sm120/UFSET", False), ("vega/v_fma_f32", False)]
)
def test_a_sass_page_without_ptx_says_so(client, path, lacks_ptx):
    page = client.get(f"/isa/{path}")
    assert page.status_code == 200
    assert ("No PTX is known that compiles to it" in page.text) == lacks_ptx
