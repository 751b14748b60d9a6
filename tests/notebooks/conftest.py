import pytest

pytest.register_assert_rewrite("tests.notebooks.standard")


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setenv("LESSONS_STRICT", "1")
