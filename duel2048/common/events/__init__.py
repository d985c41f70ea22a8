"""Telling sockets what has changed, in this process and in the others."""
