from tools.chaos.schedule import DECK, PARTS, deal


def test_a_seed_gives_one_schedule():
    assert deal(7, 200, gap=2) == deal(7, 200, gap=2) != deal(8, 200, gap=2)


def test_one_round_kills_freezes_and_restarts_every_part_and_has_every_other_fault():
    dealt = {(fault.kind, fault.target) for fault in deal(7, len(DECK), gap=2)}

    assert dealt >= {(kind, part) for kind in ("kill", "freeze", "restart") for part in PARTS}
    assert dealt >= {("wipe", "redis"), ("cut", "sockets"), ("cut", "requests")}
    assert dealt >= {("fill", "postgres"), ("kill-beat", "worker-0"), ("kill-beat", "worker-1")}
