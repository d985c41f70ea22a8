"""A seat that the server plays is as durable as a person's."""

from tests.faults.house import assert_undisturbed, begin


def test_killing_every_process_changes_nothing_in_the_houses_game(stack, rivals):
    duels = [begin(player) for player in rivals]
    for process in stack.processes:
        process.kill()
    for process in stack.processes:
        process.start(wait=False)
    for server in stack.servers:
        server.wait_ready()
    for player, duel in zip(rivals, duels, strict=True):
        assert_undisturbed(player, *duel)


def test_the_house_plays_on_without_a_worker(stack, rivals):
    stack.workers[0].kill()
    duel = begin(rivals[0])
    assert rivals[0].socket.duel_when("finished")["reason"] == "tile"
    assert_undisturbed(rivals[0], *duel)
