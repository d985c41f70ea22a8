from importlib import import_module

# Until its last two users import it from `arenas`.
player_changed = import_module("duel2048.arenas.standings").player_changed
