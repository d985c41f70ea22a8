"""Reaching the database from the event loop, and statements that the ORM builds too slowly."""
