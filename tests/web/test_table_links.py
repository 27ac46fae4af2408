"""Links to value tables that were made before their types were renamed."""

import pytest


@pytest.mark.parametrize(
    ("arch", "slug", "spelling"),
    [
        ("sm100", "type_5-b886cd6a", ".F32x2.HI_LO"),
        ("sm100", "type2-8c520b45", ".E2M1x4"),
        ("sm90", "HFMA2_part2-88a6144d", ".H0_NH1"),
    ],
)
def test_a_link_keeps_its_table_under_a_new_name(client, arch, slug, spelling):
    table = client.get(f"/api/v1/tables/{arch}/{slug}").json()
    assert table["slug"] != slug
    assert spelling in [row["text"] for row in table["values"]]
    assert spelling in client.get(f"/tables/{arch}/{slug}").text
