from tools.bench.crowd import Crowd
from tools.bench.rig import Rig


async def run(rig: Rig, players: int, seconds: float) -> None:
    crowd = await Crowd.gather(rig, players)
    await crowd.play_for("flat out", seconds)
