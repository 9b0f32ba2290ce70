"""Chess. The `chess` package knows the rules; the score is ours. White is MAX."""

from collections import Counter
from collections.abc import Iterator
from math import inf

import chess

from gtlib.games.chess_notation import read_fen, read_move
from gtlib.trees.node import Player

# In hundredths of a pawn.
MATERIAL = {
    chess.PAWN: 100,
    chess.KNIGHT: 300,
    chess.BISHOP: 300,
    chess.ROOK: 500,
    chess.QUEEN: 900,
    chess.KING: 0,
}
PER_SQUARE_REACHED = {chess.KNIGHT: 8, chess.BISHOP: 5, chess.ROOK: 3, chess.QUEEN: 1}
# Against a king that is alone, for each square that it cannot walk to, each step that it is from
# the centre, and each step that the other king has come nearer.
PER_SQUARE_SHUT, PER_STEP_OUT, PER_STEP_NEARER = 3, 10, 6
QUIET_MOVES_TO_DRAW = 150  # 75 by each player


def _square_values(kind: chess.PieceType) -> tuple[int, ...]:
    """What a white piece is worth on a1, b1, ..., h8.

    A piece gains with the squares it attacks on an empty board, where one of the 16 central
    squares counts double. A pawn gains as it advances, and most in the middle. The king hides.
    """
    centre = chess.SquareSet(s for s in chess.SQUARES if _off_edge(s % 8) > 1 < _off_edge(s // 8))
    bonuses = []
    for square in chess.SQUARES:
        file, rank = square % 8, square // 8
        board = chess.BaseBoard(None)
        board.set_piece_at(square, chess.Piece(kind, chess.WHITE))
        attacked = board.attacks(square)
        if kind == chess.PAWN:
            steps = max(rank - 1, 0)
            bonuses.append(2 * steps**2 + 5 * min(steps, 2) * _off_edge(file))
        elif kind == chess.KING:
            bonuses.append(-15 * min(rank, 3) - 10 * max(_off_edge(file) - 1, 0))
        else:
            bonuses.append(PER_SQUARE_REACHED[kind] * (len(attacked) + len(attacked & centre)))
    usual = sum(bonuses) // 64 if kind in PER_SQUARE_REACHED else 0
    return tuple(MATERIAL[kind] + bonus - usual for bonus in bonuses)


def _off_edge(line: int) -> int:
    return min(line, 7 - line)


SQUARE_VALUES = {kind: _square_values(kind) for kind in chess.PIECE_TYPES}


def _piece_balance(board: chess.Board, squares: chess.Bitboard) -> int:
    """White's pieces minus Black's, on these squares."""
    total, white = 0, board.occupied_co[chess.WHITE]
    for square in chess.scan_reversed(squares & board.occupied):
        values = SQUARE_VALUES[board.piece_type_at(square) or chess.KING]
        total += values[square] if white >> square & 1 else -values[chess.square_mirror(square)]
    return total


def _mating_score(board: chess.Board, hunter: chess.Color) -> int:
    """What White is worth, kings included, when only `hunter` has more than a king.

    A king that hides at home never mates, and a mate is too far off for the search to see. So the
    kings lose their square values, and the hunter gains by driving the lone king to a corner.
    """
    king, lone = (chess.msb(board.kings & board.occupied_co[c]) for c in (hunter, not hunter))
    guarded = 0
    for square in chess.scan_reversed(board.occupied_co[hunter]):
        guarded |= board.attacks_mask(square)
    room, before = chess.BB_SQUARES[lone], 0
    while room != before:
        wider = room | chess.shift_left(room) | chess.shift_right(room)
        before = room
        room |= (wider | chess.shift_up(wider) | chess.shift_down(wider)) & ~guarded
    gain = (
        PER_SQUARE_SHUT * (64 - room.bit_count())
        + PER_STEP_OUT * (6 - _off_edge(lone % 8) - _off_edge(lone // 8))
        + PER_STEP_NEARER * (14 - chess.square_manhattan_distance(king, lone))
    )
    return _piece_balance(board, chess.BB_ALL ^ board.kings) + (gain if hunter else -gain)


def _arrangement(board: chess.Board) -> tuple[object, ...]:
    """All that the rule of repetition compares."""
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    return pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, en_passant


class Chess:
    """A position, from a FEN or a `chess.Board`. The opening position by default.

    It remembers the positions before it, back to the last capture or pawn move, because the game
    is drawn when one of them occurs for the third time.
    """

    __slots__ = ("_before", "_board", "_score")
    too_large_to_solve = True

    def __init__(self, fen: str | chess.Board = chess.STARTING_FEN) -> None:
        self._board = read_fen(fen.fen() if isinstance(fen, chess.Board) else fen)
        self._score = _piece_balance(self._board, chess.BB_ALL)
        self._before: Chess | None = None
        if isinstance(fen, chess.Board):
            earlier, later = fen.copy(stack=min(fen.halfmove_clock, QUIET_MOVES_TO_DRAW)), self
            while earlier.move_stack and earlier.pop():  # a null move ends the history
                later._before = Chess(earlier.fen())
                later = later._before

    @property
    def board(self) -> chess.Board:
        """A copy of the board, to ask questions of."""
        return self._board.copy(stack=False)

    @property
    def player(self) -> Player:
        return "MAX" if self._board.turn else "MIN"

    def score(self) -> int:
        """White's pieces minus Black's, each valued by its kind and its square.

        Against a lone king it also counts how near that king is to being mated.
        """
        board = self._board
        black, white = board.occupied_co
        one_king_is_alone = (black.bit_count() == 1) != (white.bit_count() == 1)
        if one_king_is_alone and board.occupied & ~(board.kings | board.pawns):
            return _mating_score(board, hunter=black.bit_count() == 1)
        return self._score

    def outcome(self) -> float | None:
        """Infinite for a mate, and 0 for a draw."""
        ending = self.ending()
        if ending == "checkmate":
            return -inf if self._board.turn else inf
        return None if ending is None else 0

    def ending(self) -> str | None:
        """The rule that has ended the game, or None while it goes on."""
        board = self._board
        if not any(board.generate_legal_moves()):
            return "checkmate" if board.is_check() else "stalemate"
        if not board.pawns and board.is_insufficient_material():
            return "too few pieces to mate"
        if board.halfmove_clock >= QUIET_MOVES_TO_DRAW:
            return "75 moves each without a capture or a pawn move"
        # A position needs four quiet moves to come back, and so eight to occur three times.
        if board.halfmove_clock >= 8 and self._occurrences() >= 3:
            return "the same position for the third time"
        return None

    def _boards(self) -> Iterator[chess.Board]:
        """This board, and the earlier ones that could still come back."""
        position: Chess | None = self
        while position is not None:
            yield position._board
            position = position._before

    def _occurrences(self) -> int:
        alike = [board for board in self._boards() if board.occupied == self._board.occupied]
        if len(alike) == 1:
            return 1
        return list(map(_arrangement, alike)).count(_arrangement(self._board))

    def _repetitions(self) -> dict[tuple[object, ...], int]:
        counts = Counter(map(_arrangement, self._boards()))
        return {arrangement: count for arrangement, count in counts.items() if count > 1}

    def moves(self) -> list[chess.Move]:
        """The legal moves, likely ones first: by what they capture, then by what they gain."""
        board = self._board
        theirs, kind_at = board.occupied_co[not board.turn], board.piece_type_at
        flip = 0 if board.turn else 56  # mirrors a square

        def lateness(move: chess.Move) -> int:
            start, end = move.from_square, move.to_square
            kind = kind_at(start) or chess.KING
            if theirs >> end & 1:
                return 1000 * (kind - 10 * (kind_at(end) or 0))
            after = SQUARE_VALUES[move.promotion or kind][end ^ flip]
            return SQUARE_VALUES[kind][start ^ flip] - after

        return sorted(board.generate_legal_moves(), key=lateness)

    def play(self, move: chess.Move | str) -> "Chess":
        """The position after a move, given as "e4", "Nf3" or "g1f3", or taken from `moves()`."""
        before, after = self._board, object.__new__(Chess)
        if not (isinstance(move, chess.Move) and before.is_legal(move)):
            move = read_move(before, str(move))
        board = after._board = before.copy(stack=False)
        board.push(move)
        after._before = self if 0 < board.halfmove_clock <= QUIET_MOVES_TO_DRAW else None
        (black, white), (new_black, new_white) = before.occupied_co, board.occupied_co
        changed = (black ^ new_black) | (white ^ new_white)
        after._score = (
            self._score + _piece_balance(board, changed) - _piece_balance(before, changed)
        )
        return after

    def __eq__(self, other: object) -> bool:
        """The same FEN, and the same positions repeated so far.

        Two orders of moves may thus be equal although they passed through different positions,
        once each. To draw by one of those takes five more moves, so equal positions have the
        same tree to depth 4.
        """
        if not isinstance(other, Chess) or self._board != other._board:
            return False
        return self._repetitions() == other._repetitions()

    def __hash__(self) -> int:
        return hash((self._board.occupied, self._score, self._board.turn))

    def __str__(self) -> str:
        return self._board.fen()

    def __repr__(self) -> str:
        return f"Chess('{self}')"

    def _repr_html_(self) -> str:
        from gtlib.views.pictures.chess_board import draw_board

        return draw_board(self)._repr_html_()
