"""Solo 2048, written plainly from the rules. It shares no code with the engine."""

import hashlib
import hmac

SLIDES = ["up", "down", "left", "right"]
LINES = {
    "left": [[(row, col) for col in range(4)] for row in range(4)],
    "right": [[(row, col) for col in reversed(range(4))] for row in range(4)],
    "up": [[(row, col) for row in range(4)] for col in range(4)],
    "down": [[(row, col) for row in reversed(range(4))] for col in range(4)],
}


def slide(board, way):
    after, gained = [[0] * 4 for _ in range(4)], 0
    for line in LINES[way]:
        waiting = [board[row][col] for row, col in line if board[row][col]]
        for row, col in line:
            if waiting:
                after[row][col] = waiting.pop(0)
                if waiting and waiting[0] == after[row][col]:
                    after[row][col] += waiting.pop(0)
                    gained += after[row][col]
    return after, gained


def legal(board):
    return [way for way in SLIDES if slide(board, way)[0] != board]


class Model:
    def __init__(self, seed):
        self.seed = seed
        self.board = [[0] * 4 for _ in range(4)]
        self.score = self.tile = self.moves = 0
        self.status, self.won = "active", False
        self.actions, self.past = [], []
        self.spawn()
        self.spawn()

    def spawn(self):
        x = int(hmac.new(self.seed, self.tile.to_bytes(4, "big"), hashlib.sha256).hexdigest(), 16)
        x, r = divmod(x, 10)
        self.tile += 1
        cells = list(range(16))
        while True:
            x, i = divmod(x, len(cells))
            row, col = divmod(cells.pop(i), 4)
            if not self.board[row][col]:
                self.board[row][col] = 4 if r == 0 else 2
                return {"row": row, "col": col, "value": self.board[row][col]}

    def refusal(self, action):
        if self.status == "finished":
            return "game_over"
        if action == "continue":
            return None if self.status == "paused" else "not_paused"
        if self.status == "paused":
            return "paused"
        return "nothing_to_undo" if action == "undo" and not self.past else None

    def play(self, action):
        self.actions.append(action)
        step = {"seq": len(self.actions), "action": action, "moved": False, "gained": 0, "spawn": None}
        if action == "continue":
            self.status = "active"
            return step
        if action == "undo":
            self.board, self.score, self.tile = self.past.pop()
            self.moves += 1
            return step | {"moved": True}
        after, gained = slide(self.board, action)
        if after == self.board:
            return step
        self.past = [*self.past, (self.board, self.score, self.tile)][-200:]
        self.board, self.score, self.moves = after, self.score + gained, self.moves + 1
        spawn = self.spawn()
        if not self.won and self.best_tile >= 2048:
            self.won, self.status = True, "paused"
        if all(map(all, self.board)) and not legal(self.board):
            self.end()
        return step | {"moved": True, "gained": gained, "spawn": spawn}

    def end(self):
        self.status, self.past = "finished", []

    def send(self, seq, actions):
        """The code of the error that an input must get, or else its steps and what stopped it."""
        stored = len(self.actions)
        repeated = self.actions[seq - 1 : seq - 1 + len(actions)]
        if seq <= stored - 256 or repeated != actions[: len(repeated)]:
            return "seq_conflict"
        if seq > stored + 1:
            return "game_over" if self.status == "finished" else "seq_gap"
        steps = []
        for action in actions[len(repeated) :]:
            if code := self.refusal(action):
                return (steps, code) if steps else code
            steps.append(self.play(action))
        return steps, None

    @property
    def best_tile(self):
        return max(map(max, self.board))

    def shown(self):
        """The fields of the API's Game that the rules decide."""
        over = self.status == "finished"
        result = "won" if self.won else "abandoned" if legal(self.board) else "lost"
        return {
            "status": self.status,
            "result": result if over else None,
            "won": self.won,
            "board": self.board,
            "score": self.score,
            "best_tile": self.best_tile,
            "moves": self.moves,
            "seq": len(self.actions),
            "undos_left": len(self.past),
            "legal": legal(self.board) if self.status == "active" else [],
            "commitment": hashlib.sha256(self.seed).hexdigest(),
            "seed": self.seed.hex() if over else None,
        }
