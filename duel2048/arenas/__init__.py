"""An arena is a queue with a scoreboard and a closing time."""
