"""The admin in which moderators work."""
