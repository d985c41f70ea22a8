from django.urls import path

from duel2048.moderation import models
from duel2048.moderation.admin import arenas, cases, duels, entries, games, log, players
from duel2048.moderation.admin.site import ModerationSite

site = ModerationSite()
# In the order of the menu.
site.register(models.Case, cases.CaseAdmin)
site.register(models.Entry, entries.EntryAdmin)
site.register(models.Player, players.PlayerAdmin)
site.register(models.Game, games.GameAdmin)
site.register(models.Duel, duels.DuelAdmin)
site.register(models.Arena, arenas.ArenaAdmin)
site.register(models.Act, log.ActAdmin)

urlpatterns = [path("", site.urls)]
