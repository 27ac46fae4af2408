"""Names a target's types after what they hold, keeping the names that it inherits."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ....isa.target import Target
from .flat import FlatVariant
from .naming import unique

_OPERAND_AND_COUNT = re.compile(r"^(U?[RP][a-z]\d?|const|imm\d?)_|\d+$")  # Ra_neg and Rb_neg share the type neg
_LONGEST_LISTING = 24  # of spellings or patterns in a name
_ARGUMENT_WORDS = {"scale": "x{}", "bias": "plus_{}", "invert": "inverted"}


def name_types(inherited: Target, variants: Sequence[FlatVariant]) -> dict[str, str]:
    """A name for each definition. One that the target inherits and has no use for is free to be defined anew."""
    users: dict[str, list[FlatVariant]] = defaultdict(list)
    for variant in variants:
        for definition in dict.fromkeys(variant.types.values()):
            users[definition].append(variant)
    scopes = [*map(inherited.scope, inherited.file_names), inherited.shared_scope]
    known = {name: json.dumps(spec) for scope in scopes for name, spec in scope.type_specs.items()}
    names = {definition: name for name, definition in known.items() if definition in users}
    scheduling = inherited.shared_scope.layout("word")[1].values()
    taken = {"decimal", *(field.type.name for field in scheduling), *names.values()}
    for definition in sorted(users.keys() - names, key=lambda definition: (-len(users[definition]), definition)):
        candidates = list(_candidates(definition, users[definition]))
        names[definition] = next((name for name in candidates if name not in taken), unique(candidates[-1], taken))
        taken.add(names[definition])
    return names


def _candidates(definition: str, users: Sequence[FlatVariant]) -> Iterator[str]:
    """From the plainest name to the most particular."""
    spec, first = json.loads(definition), users[0]
    fields = first.fields_typed(next(name for name, own in first.types.items() if own == definition))
    if "kind" in spec:
        subject, contents = _number_name(spec), ""
    elif "allow" in spec:
        subject, contents = _constraint_name(fields), ""
        if len(spec["allow"]) <= _LONGEST_LISTING:
            yield "only_" + "_".join(spec["allow"].split())
    else:
        subject, contents = _OPERAND_AND_COUNT.sub("", fields[0]), _spellings(spec)
    mnemonics = Counter(user.mnemonic for user in users)
    owners = [f"{mnemonics.most_common(1)[0][0]}_", f"{first.key}_"]
    for owner in ["", *owners] if "kind" in spec or (len(mnemonics) > 1 and subject != "schedule") else owners:
        yield owner + subject
        if contents not in ("", subject):
            yield f"{owner}{subject}_{contents}"


def _number_name(spec: Mapping[str, Any]) -> str:
    """`UR_plus_1`, `signed_x4`, `f16`."""
    stem = spec.get("prefix") or spec.get("layout") or ("signed" if spec.get("signed") else "unsigned")
    flags = [name for name, value in spec.items() if value is True and name != "signed"]
    numbers = [
        word.format(spec[name]).replace("plus_-", "minus_") for name, word in _ARGUMENT_WORDS.items() if name in spec
    ]
    return "_".join([stem, *numbers, *flags])


def _constraint_name(fields: Sequence[str]) -> str:
    if "stall" in fields:
        return "schedule"
    subjects = dict.fromkeys(name.rstrip("0123456789") for name in fields if not name.startswith("form"))
    return "_".join(["legal", *list(subjects)[:2]])


def _spellings(spec: Mapping[str, Any]) -> str:
    """A table's words, if they are few: `u8_s8`."""
    texts = spec["rows"].values() if "rows" in spec else spec["values"]
    listed = "_".join(dict.fromkeys(re.findall(r"[a-z0-9]+", " ".join(texts).lower())))
    return listed if len(listed) <= _LONGEST_LISTING else ""
