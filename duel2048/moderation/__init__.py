"""Reports, automatic flags, what moderators can do about them, and the admin in which they do it."""
