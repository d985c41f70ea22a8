"""The sets of values that have a name of their own, from `text/enums.yaml`."""

from typing import Any

import msgspec

from duel2048.description import prose

# An `enum` would make generated clients reject the values that a later release adds.
OPEN = "x-extensible-enum"


class Enum(msgspec.Struct, forbid_unknown_fields=True):
    about: str
    meanings: dict[str, str]
    open: bool = False

    def schema(self) -> dict[str, Any]:
        about = f"{self.about} A later release may add values, so tolerate unknown ones." if self.open else self.about
        values = {OPEN if self.open else "enum": list(self.meanings)}
        return {"type": "string", "description": f"{about}\n\n{self.explain(*self.meanings)}"} | values

    def explain(self, *values: str) -> str:
        return "\n".join(f"- `{value}`: {self.meanings[value]}" for value in values)


ENUMS = msgspec.yaml.decode(prose.read("enums.yaml"), type=dict[str, Enum])
