"""Duels, and the ways into one."""

from duel2048.description.glossary.games import COMMITMENT, GAME

SERVER_TIME = "The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly."
PROGRESS = {
    "seq": "The inputs that the player's game has stored. Of two reports on a player, keep the higher.",
    "moves": "Slides that changed the player's board.",
    "score": GAME["score"],
    "best_tile": "The highest tile on the player's board.",
    "stuck": "Whether no slide changes that board. A stuck player keeps their score while the other plays on.",
}

WORDS = {
    "Duel": (
        "Two players racing on the same tiles.",
        {
            "id": "The duel's id.",
            "kind": "How the players met.",
            "rated": "Whether it changes the players' ratings.",
            "voided": "Whether a moderator has voided it. `winner` and `reason` stay as they were.",
            "status": "It goes from `waiting` to `active` to `finished`, or from `waiting` to `aborted`.",
            "version": "Rises with every change but the players' progress. Of two copies, keep the higher.",
            "ready_by": "When it is aborted, unless both players are ready by then.",
            "starts_at": "When the countdown ends and inputs are taken. Null until both are ready.",
            "ends_at": "An input counts only if it is stored before this. Null until both are ready, then fixed.",
            "server_time": SERVER_TIME,
            "finished_at": "When it ended, or null.",
            "rematch_until": "Until when a rematch can be offered, or null if none can be.",
            "rematch_declined_by": "The id of the user who declined a rematch, or null.",
            "players": "Both sides, always in the same order.",
            "winner": "The winner's user id. Null until the end, for a draw, and if it was aborted.",
            "reason": "Why it ended, or null.",
            "commitment": COMMITMENT,
            "seed": "The seed of both games, in hex. Null until the duel is over.",
            "previous": "The id of the duel that this is a rematch of, or null.",
            "next": "The id of its rematch, once both players want one. Otherwise null.",
            "game": "The reader's own game, or null for a spectator. Nobody else sees a board until the end.",
        },
    ),
    "Player": (
        "One side of a duel, as anyone may see it.",
        PROGRESS
        | {
            "user": "Who plays this side.",
            "game": "The id of their game.",
            "ready": "Whether they have said that they are ready.",
            "wants_rematch": "Whether they have offered or accepted a rematch.",
            "series_wins": "Their wins in this series of rematches. It counts this duel once it is finished.",
            "rating_change": "What this duel did to their rating. Null until a rated duel is finished.",
        },
    ),
    "Waiting": (
        "A ticket in the queue.",
        {"status": "No opponent yet.", "expires_at": "When the ticket lapses, unless you join again to renew it."},
    ),
    "Matched": (
        "The end of a wait in the queue.",
        {"status": "You have an unfinished duel.", "duel": "That duel. If it is `waiting`, get ready next."},
    ),
    "Invite": (
        "An offer of a private duel.",
        {
            "code": "What names it in the API. Whoever has it can accept, unless `to` is set.",
            "url": "A link for a person to open in a browser.",
            "host": "Who made it.",
            "to": "The only player who may accept it, or null for anyone.",
            "status": "Whether it can still be accepted.",
            "expires_at": "When it lapses.",
            "duel": "The id of the duel that it made, once accepted. Otherwise null.",
        },
    ),
}
