import pytest

import patience
from patience.catalogue.variants import shipped_files
from patience.testing import check_game


@pytest.mark.parametrize("game", [file.id for file in shipped_files()])
def test_every_shipped_game_conforms(game):
    game = patience.load(game)
    assert game.warnings == ()
    check_game(game, seeds=range(2), steps=70)
