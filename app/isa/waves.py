"""Wave sizes as options, links and JSON give them. Each stands for a mode of the targets that have a choice."""

from .errors import UserError
from .target import Target, find_target

WAVES = (32, 64)
_PREFIX = "wave"


def chosen_mode(wave: int | str | None, arch: str | None = "") -> str:
    """The mode that a wave size asks for, or else the one in a target's name. Empty where the code is to tell."""
    if wave is None or wave == "":
        return find_target(arch).mode if arch and ":" in arch else ""
    if str(wave) not in map(str, WAVES):
        raise UserError(f"unknown wave size {str(wave)[:40]!r}: expected {' or '.join(map(str, WAVES))}")
    return mode_of_wave(int(wave))


def mode_of_wave(wave: int | None) -> str:
    return f"{_PREFIX}{wave}" if wave else ""


def wave_of(target: Target) -> int | None:
    """None for a target that has no choice."""
    return int(target.mode.removeprefix(_PREFIX)) if target.modes else None


def wave_key(target: Target) -> dict[str, int | None]:
    """What the JSON of a target's code has besides `arch`."""
    return {"wave": wave_of(target)} if target.modes else {}
