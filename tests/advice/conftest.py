import pytest

from tests.advice.following import Play, hearing


@pytest.fixture
def t(table, monkeypatch, errors):
    """As `table`, with the means to follow advice."""
    with hearing():
        yield Play(table, monkeypatch, errors)


@pytest.fixture
def t_bare(bare, monkeypatch, errors):
    with hearing():
        yield Play(bare, monkeypatch, errors)
