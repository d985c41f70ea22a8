"""An ordinary `input` frame on the fast path, without waking the consumer. Anything unusual is left to it."""

import logging
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.common.limits.allowance import Allowance
from duel2048.engine.game import Action
from duel2048.games.state import rank_of
from duel2048.gateway import frames
from duel2048.gateway.peer import Peer
from duel2048.play.fast import FastPath
from duel2048.play.inputs import HIGHEST_SEQ, Inputs
from duel2048.play.rules import Outcome

logger = logging.getLogger(__name__)


class _Input(Struct, forbid_unknown_fields=True, gc=False):
    """Stricter than the consumer's parser, so whatever passes here means the same there."""

    type: Literal["input"]
    game: UUID
    seq: Annotated[int, Meta(ge=1, le=HIGHEST_SEQ)]
    actions: Annotated[list[Action], Meta(min_length=1, max_length=LIMITS.actions_per_input)]
    ref: int | Annotated[str, Meta(pattern=r"\A[^\0]*\Z")] | UnsetType = UNSET


_decode = msgspec.json.Decoder(_Input).decode


class MoveShortcut:
    """Has one of a socket's moves in flight at a time. It is that move's `Waiter`, so no task or future is made."""

    __slots__ = ("_allowance", "_fast", "_message", "_outcome", "_peer", "_ref", "_user")

    _outcome: Outcome

    def __init__(self, fast: FastPath, peer: Peer, user: UUID, allowance: Allowance | None) -> None:
        self._fast, self._peer, self._user, self._allowance = fast, peer, user, allowance
        self._message = b""
        self._ref: object = UNSET

    def take(self, message: bytes) -> bool:
        """If true, the socket's later frames wait until this one is answered or handed back."""
        try:
            frame = _decode(message)
            change = self._fast.foresee(frame.game, self._user, Inputs(frame.seq, frame.actions))
        except Exception:  # the consumer meets the same fault, if it is one, and answers it
            return False
        if change is None or (self._allowance and self._allowance.spend()):
            return False
        before, self._outcome = change
        self._message, self._ref = message, frame.ref
        self._peer.begin_input(frame.game)
        self._fast.write(before, self._outcome.state, self)
        return True

    def cancelled(self) -> bool:
        return False

    def set_result(self, written: bool) -> None:
        peer, state = self._peer, self._outcome.state
        if not written:
            if self._allowance:
                self._allowance.refund()
            peer.end_input()
            peer.wire.hand_back(self._message)
            return
        try:
            peer.saw_own_game(state.id, rank_of(state.game.seq, state.game.status))
            reply = frames.played(self._fast.committed(state).game_json, self._outcome.steps, self._ref)
        except Exception as error:
            self.set_exception(error)
        else:
            self._answer(reply)

    def set_exception(self, error: Exception) -> None:
        if not isinstance(error, Refused):
            logger.error("Could not handle a frame.", exc_info=error)
            error = Refused("server_error")
        self._answer(frames.encode(frames.error(error), self._ref))

    def _answer(self, reply: bytes) -> None:
        peer = self._peer
        peer.wire.push(reply)
        peer.end_input()
        peer.wire.go_on()
