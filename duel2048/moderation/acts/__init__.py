"""What moderators can do. Each act is one transaction, with its line in the log."""
