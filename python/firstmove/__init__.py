"""Proven answers and perfect play in Connect Four, Hex, Connect6 and other board games."""

from . import _core, layouts
from .answer import Answer, Result
from .game import Game, Position
from .grading import Grade, Rate, grade, grade_moves
from .opponent import Choice, Opponent
from .store import HAS_STORE, Store

__version__ = _core.version
__all__ = [
    "HAS_STORE",
    "Answer",
    "Choice",
    "Game",
    "Grade",
    "Opponent",
    "Position",
    "Rate",
    "Result",
    "Store",
    "grade",
    "grade_moves",
    "layouts",
]
