import pytest

from grasp_edu import hands


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, tips=("tip",), name="hand.xml", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return hands.load(name, tips, **options)

    yield load
    assert not list(tmp_path.glob("*.TXT"))
