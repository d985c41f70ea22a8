"""Tools for working on duel2048. They run from a checkout and are not part of the package."""
