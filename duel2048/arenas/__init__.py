"""An arena is a queue with a scoreboard and a closing time. Its rows are in `duels`, whose endings score it."""
