from importlib import import_module

from django.apps import apps

from duel2048.moderation.models import Act, Case, Notice
from tests.support.boards import finish_solo

migration = import_module("duel2048.moderation.migrations.0007_names_and_earlier_notices")


def test_an_upgrade_respells_kinds_and_tells_of_what_still_stands(mo, ada, bob, cyd):
    hiding, ban = mo.do("hide", finish_solo(ada, 100)["id"]), mo.do("ban", bob.id)
    mo.do("reverse", mo.do("hide", finish_solo(cyd, 100)["id"]).id)
    marking = mo.do("mark_bot", cyd.id)
    ada.post("/reports", {"user": cyd.id, "reason": "Rude."})
    Act.objects.filter(id=marking.id).update(kind="mark-bot"), Case.objects.update(kind="player")
    Notice.objects.all().delete()

    migration.rename(apps, None), migration.tell_of_what_stands(apps, None)
    assert (Act.objects.get(id=marking.id).kind, Case.objects.get().kind) == ("mark_bot", "report")
    told = {(notice.player, notice.act, notice.appealable) for notice in Notice.objects.all()}
    assert told == {(ada.user, hiding, True), (bob.user, ban, True)}
