from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

__all__ = [
    "IllegalMove",
    "Move",
    "Position",
    "ProofError",
    "Rated",
    "Solution",
    "View",
    "bench",
    "check",
    "deal",
    "examples",
    "generate",
    "hint",
    "prove",
    "rate",
    "rate_player",
    "read",
    "solve",
]

_Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
_Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
_Wins: TypeAlias = Literal["found", "tidy", "shortest"]
_Deals: TypeAlias = str | Iterable[int | str]
_Heuristic: TypeAlias = str | Callable[[Position], float]

class _Rules(TypedDict, total=False):
    suits: int
    deal_on_empty: bool
    deal_when: str
    discard: str
    runs_onto: str
    face_up: str
    ranks: int
    columns: int
    piles: int
    decks: int
    height: int | str
    face_down: int | str

class _Options(TypedDict, total=False):
    time_limit: float | None
    node_limit: int | None
    memory: int
    threads: int
    seed: int
    strategy: str
    heuristic: _Heuristic
    weights: dict[str, int]
    no_prune: Sequence[str]

class _Settings(_Rules, _Options): ...

class _Graded(TypedDict):
    deal: str
    position: Position
    difficulty: _Difficulty
    win_rate: float
    moves: list[Move]

class _Played(TypedDict):
    deals: int
    won: int
    lost: int
    interval: tuple[float, float]
    won_deals: list[str]

class IllegalMove(ValueError): ...
class ProofError(ValueError): ...

@final
class Move:
    def __new__(cls, text: str) -> Self: ...
    @property
    def source(self) -> str: ...
    @property
    def target(self) -> str: ...
    @property
    def count(self) -> int: ...
    def __getnewargs__(self) -> tuple[str]: ...

@final
class Position:
    @property
    def game(self) -> str: ...
    @property
    def rules(self) -> _Rules: ...
    @property
    def columns(self) -> list[list[str | None]]: ...
    @property
    def face_down(self) -> list[int]: ...
    @property
    def stock(self) -> list[str | None]: ...
    @property
    def foundations(self) -> list[int]: ...
    @property
    def is_won(self) -> bool: ...
    def legal_moves(self) -> list[Move]: ...
    def play(self, played: Move, /) -> Position: ...
    def to_json(self) -> str: ...

@final
class Solution:
    @property
    def verdict(self) -> _Verdict: ...
    @property
    def moves(self) -> list[Move]: ...
    @property
    def shortest(self) -> bool: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def remedy(self) -> Literal["time_limit", "node_limit", "memory", "hint"] | None: ...
    @property
    def arrangements(self) -> dict[_Verdict, int] | None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def seconds(self) -> float: ...

@final
class Rated:
    @property
    def deals(self) -> int: ...
    @property
    def winnable(self) -> int: ...
    @property
    def unwinnable(self) -> int: ...
    @property
    def unknown(self) -> int: ...
    @property
    def interval(self) -> tuple[float, float]: ...
    @property
    def columns(self) -> dict[str, list[Any]]: ...

@final
class View:
    @property
    def face_up(self) -> list[list[str]]: ...
    @property
    def face_down(self) -> list[int]: ...
    @property
    def stock(self) -> int: ...
    @property
    def next_card(self) -> str | None: ...
    @property
    def foundations(self) -> list[int]: ...
    def legal_moves(self) -> list[Move]: ...

def deal(game: str, number: int | str, **rules: Unpack[_Rules]) -> Position: ...
def read(text: str | bytes, game: str | None = None, **rules: Unpack[_Rules]) -> Position: ...
def solve(position: Position, *, shortest: bool = False, **options: Unpack[_Options]) -> Solution: ...
def prove(position: Position, **options: Unpack[_Options]) -> bytes: ...
def check(position: Position, proof: bytes) -> Literal["winnable", "unwinnable"]: ...
def hint(position: Position, played: Sequence[Move] | None = None, **options: Unpack[_Options]) -> Move | None: ...
def rate(game: str, deals: _Deals, *, wins: _Wins = "found", **settings: Unpack[_Settings]) -> Rated: ...
def examples(
    game: str, deals: _Deals, *, wins: _Wins = "tidy", **settings: Unpack[_Settings]
) -> list[tuple[Position, _Verdict, list[Move]]]: ...
def bench(
    game: str, deals: _Deals, heuristics: dict[str, _Heuristic], **settings: Unpack[_Settings]
) -> list[dict[str, Any]]: ...
def generate(
    game: str, count: int, difficulty: _Difficulty | None = None, **settings: Unpack[_Settings]
) -> list[_Graded]: ...
def rate_player(
    game: str,
    deals: _Deals,
    player: Callable[[View], Move | None] | None = None,
    *,
    seed: int = 0,
    **rules: Unpack[_Rules],
) -> _Played: ...
