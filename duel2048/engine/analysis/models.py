"""The model that judges each size of board: its name, how far it can be trusted, and what it calls a mistake.

An analysis is stored under its model's name. So give a model a new name whenever its weights or numbers change.
"""

from typing import Literal, NamedTuple, TypeAlias

Judgement: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]


class Model(NamedTuple):
    name: str
    unreliable_from: int  # a board with a tile this large is not judged
    inaccuracy: int  # the least loss that is called so
    mistake: int
    blunder: int

    def judgement(self, loss: int | None) -> Judgement | None:
        if loss is None or loss < self.inaccuracy:
            return None
        return "blunder" if loss >= self.blunder else "mistake" if loss >= self.mistake else "inaccuracy"

    def accuracy(self, loss: int) -> float:
        """Of one move: 100 for the best, and half as much for each further `HALVING` of an inaccuracy's loss."""
        return float(100 * 0.5 ** (loss / (HALVING * self.inaccuracy)))


HALVING = 0.25

_NETWORKS = {
    3: Model("ntuple-3x3-1", 1024, 150, 400, 1000),
    4: Model("ntuple-4x4-1", 16384, 2000, 4000, 10000),
}
_HEURISTIC = Model("heuristic-1", 16384, 2000, 4000, 10000)


def model_for(size: int) -> Model:
    return _NETWORKS.get(size, _HEURISTIC)
