import pytest
from isaview.isa.target import Target

ABOUT = 'name = "Toy"\nproduct = "Toy"\nvendor = "None"\nfamily = "amdgpu"\n'


@pytest.fixture
def toy(tmp_path):
    """Builds a target of four-byte words from the text of its definition files."""

    def build(name="toy", about="", **files):
        folder = tmp_path / name
        folder.mkdir()
        (folder / "target.toml").write_text(ABOUT + about)
        for stem, text in files.items():
            (folder / f"{stem}.toml").write_text(text)
        return Target(folder)

    return build
