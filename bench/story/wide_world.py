"""wide_world.py VERBS FILE: writes a branching story of about 40 events, whatever its number of verbs."""
import random
import sys
from pathlib import Path

VARIABLES = 12


def wide_world(verbs: int) -> str:
    draw = random.Random(verbs)
    lines = ["[variables]", *(f"x{i} = {{ start = 0 }}" for i in range(VARIABLES))]
    for verb in range(verbs):
        effect = f"x{draw.randrange(VARIABLES)} += {draw.choice([-0.25, -0.125, 0.125, 0.25])}"
        lines += [f"[verbs.v{verb}]", f'effects = ["{effect}"]',
                  f"[[verbs.v{verb}.roles]]", 'choose = "weighted"', "options = ["]
        lines += [f'  {{ verb = "v{to}", inclination = "1.5 + x{draw.randrange(VARIABLES)}" }},'
                  for to in draw.sample(range(verbs), 3)]
        lines += ['  { verb = "curtain", inclination = 0.115 },', "]"]
    lines += ["[verbs.curtain]", "ending = true", "[contexts.opening]", 'verb = "v0"']
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(wide_world(int(sys.argv[1])), encoding="utf-8")
