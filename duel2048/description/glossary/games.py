"""Games, their inputs and their replays."""

COMMITMENT = "The SHA-256 of the seed's bytes, in hex. Public from the start, so the tiles cannot be changed later."

GAME = {
    "id": "The game's id.",
    "player": "The id of the user who plays it.",
    "duel": "The id of its duel, or null for a solo game.",
    "status": "Whether it takes inputs.",
    "result": "How a finished solo game ended. Null until then, and always null in a duel.",
    "won": "Whether the board has ever held 2048. An undo does not take that back.",
    "board": "The tiles now.",
    "score": "The sum of the tiles made by merging.",
    "best_tile": "The highest tile on the board.",
    "moves": "Slides that changed the board, plus undos.",
    "seq": "Inputs stored, slides that changed nothing included. The next input is number `seq + 1`.",
    "undos_left": "How many undos in a row are possible now. Always 0 in a duel.",
    "legal": "The slides that would change the board now. Empty unless the game is `active`.",
    "elapsed_ms": "Time played: the sum of the gaps between inputs, each counted up to 60 seconds.",
    "created_at": "When it was made.",
    "last_input_at": "When its latest input was stored, or null before the first.",
    "finished_at": "When it ended, or null.",
    "commitment": COMMITMENT,
    "seed": "The 32 bytes that decide every tile, in hex. Null until the game, or its whole duel, is over.",
}
PLAYED = {
    "game": "The game after the inputs, as it is committed to the database.",
    "steps": "One for each new input that was applied. An input that repeats a stored one has none.",
    "stopped": "The refusal that kept the rest of the inputs out, or null if all were taken.",
    "retry_after_ms": "Comes when `stopped` is `too_fast` or `not_started`: how long to wait before sending the rest.",
}
_RECORD = {
    "format": "The version of the replay format: 1.",
    "size": "The board's width and height: 4.",
    "actions": "Every input, in order.",
    "times_ms": "When each input was stored, in milliseconds since the duel's `starts_at` or a solo `created_at`.",
}

WORDS = {
    "Game": ("One player's board, solo or in a duel. Of two copies, keep the higher `seq`, then the finished.", GAME),
    "Played": ("The answer to inputs.", PLAYED),
    "Step": (
        "What one input did.",
        {
            "seq": "The input's number.",
            "action": "What was sent.",
            "moved": "Whether it changed the board. A blocked slide and a `continue` do not, but take their `seq`.",
            "gained": "The points that its merges scored.",
            "spawn": "The tile that appeared after the slide, or null if none did.",
        },
    ),
    "Spawn": (
        "A new tile.",
        {"row": "From 0 at the top to 3.", "col": "From 0 at the left to 3.", "value": "2, or one time in ten 4."},
    ),
    "Replay": (
        "A whole game, which `duel2048 verify` checks with no server.",
        _RECORD
        | {
            "game": "The game's id.",
            "player": "Who played it.",
            "duel": GAME["duel"],
            "seed": "The seed in hex. Null for a solo game that has won and goes on, which has `spawns` instead.",
            "commitment": COMMITMENT,
            "score": "The score after the last action.",
            "board": "The tiles after the last action.",
            "spawns": "Only while `seed` is null: the two opening tiles, then a tile or null for each input.",
        },
    ),
    "ExportedGame": ("A game with its inputs. Once it has a `seed`, `duel2048 verify` can check it.", GAME | _RECORD),
}
