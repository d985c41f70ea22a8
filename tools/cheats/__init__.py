"""A trial of the flags: honest players and cheats on one throwaway server."""
