"""Every way into a duel: the queue, invites and rematches."""
