"""What the chess score gives a piece on each square."""

import chess
from matplotlib.axes import Axes

from gtlib.errors import GameTreeError
from gtlib.games.chess_game import SQUARE_VALUES
from gtlib.views.charts.plots import plot_matrix


def plot_square_values(piece: str, ax: Axes | None = None) -> Axes:
    """A heat map of what a white piece, such as "knight", is worth on each square."""
    name = str(piece).strip().lower()
    if name not in chess.PIECE_NAMES:
        raise GameTreeError(
            f"{piece!r} is no piece; name a pawn, knight, bishop, rook, queen or king."
        )
    values = SQUARE_VALUES[chess.PIECE_NAMES.index(name)]
    ranks = range(6, 0, -1) if name == "pawn" else range(7, -1, -1)
    rows = [values[8 * rank : 8 * rank + 8] for rank in ranks]
    ax = plot_matrix(rows, [rank + 1 for rank in ranks], chess.FILE_NAMES, ax=ax)
    ax.set_title(f"A white {name}", fontsize=15)
    return ax
