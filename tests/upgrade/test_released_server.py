"""A released version's server on today's database, as in the middle of an upgrade."""


def test_a_classic_duel_is_played_across_the_versions(released, cluster, tmp_path):
    with released.server(tmp_path / "released.log", cluster.env) as old:
        assert "modes" not in old.get("/api/v1/config").json()
        assert released.run("across.py", old.url, cluster.url) == {"host_won": True, "moves": [1, 1]}
        assert "Traceback" not in old.output()
