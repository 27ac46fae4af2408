"""Short names tell functions apart, and the filter finds what they show."""

import pytest
from isaview.objects.short_names import NameFilter, distinct_short_names, short_name

LONG = ", ".join(f"lib::detail::policy<{number}>" for number in range(60))
NAMES = [
    "void a::kernel(int)",
    "void b::kernel(int)",
    "void lib::gemm<lib::tile<1, 2, 3>, lib::half>(lib::half const*, unsigned int)",
    "void lib::gemm<lib::tile<1, 3, 2>, lib::half>(lib::half const*, unsigned int)",
    *(f"void lib::sort<{LONG}, {key}, {LONG}, {value}>(int)" for key in ("int", "float") for value in ("char", "long")),
    f"void wide({', '.join(f'unsigned type{number}' for number in range(100))})",
]


def shown(short):
    return short.own + short.arguments + "".join(f" …{excerpt}…" for excerpt in short.differences)


def test_different_functions_look_different_and_stay_short():
    symbols = [(f"_Z{number}", name) for number, name in enumerate([*NAMES, NAMES[0]])]
    texts = [shown(short) for short in distinct_short_names(symbols).values()]
    assert len(set(texts)) == len(symbols)
    assert max(map(len, texts)) < 400


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_the_filter_finds_just_the_function_whose_name_is_copied(name):
    short = distinct_short_names((other, other) for other in NAMES)[name]
    for text in (shown(short), name, name.upper()):
        assert [other for other in NAMES if NameFilter(text).finds("", other)] == [name]


def test_a_short_name_drops_namespaces():
    assert shown(short_name(NAMES[2])) == "gemm<tile<1, 2, 3>, half>(half const*, unsigned int)"
