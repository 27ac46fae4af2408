"""The whole of `isaview derive` for a SASS target."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from operator import is_
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tqdm import tqdm

from ....codec.decoder import identify
from ....derive.wheels import CONFIRMING, LEARNED_FROM, libraries_of
from ....isa.fields import Role
from ....isa.index import FILE_NAME
from ....isa.target import Target
from ....isa.types.base import Context
from .borrowed import borrowed_words
from .compiled import Corpus, count_words, learn_from_compiler
from .describe import describe
from .draft import Draft, DraftField
from .effects import derive_effects
from .errata import apply_errata, missed_words
from .explore import Coverage, Explorer
from .flat import FlatVariant, read_variants
from .guesses import guess_unprinted, name_unprinted, same_operation, wrongly_guessed
from .hidden_descriptors import add_hidden_descriptors
from .inherit import shared_opcodes
from .keys import assign_keys
from .latencies import derive_latencies
from .layout import Unlearnable
from .open_code import binaries_for
from .oracle import Nvdisasm, Task
from .presets import learn_presets
from .ptx import compile_corpus, covered_sms
from .region import Region
from .sweep import sweep
from .word import OPCODE, by_opcode, shipped_targets, sm_of
from .writer import keeping_descendants, write_files

_MOST_WORKERS = 8
_MOST_PRESET_ROUNDS = 3
_SUBSUMPTION_SAMPLES = 300


def derive(target: Target, folder: Path) -> None:
    version = Nvdisasm(sm_of(target)).version()
    print("Reading and compiling real code", file=sys.stderr)
    corpus = _gather_corpus(target)

    # Each opcode draws on a random sequence of its own, so the result does not depend on how they are shared out.
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    real_words, borrowed = corpus.seeds_by_opcode(missed_words(target.id)), borrowed_words(shipped_targets())
    learn = partial(_learn_share, target.folder, real_words, by_opcode(borrowed), workers)
    with ProcessPoolExecutor(workers) as pool:
        shares = list(pool.map(learn, range(workers)))
    drafts = [draft for own, _ in shares for draft in own]
    with keeping_descendants(folder, version):
        publish(folder, drafts, corpus, version)
    derive_effects(Target(folder))
    derive_latencies(Target(folder))
    for failure in sorted(failure for _, failures in shares for failure in failures):
        print(f"not learned: {failure}", file=sys.stderr)
    mnemonics, confirmed = len({draft.mnemonic for draft in drafts}), sum(draft.confirmed for draft in drafts)
    print(f"{mnemonics} mnemonics, {len(drafts)} variants, {confirmed} confirmed by compiled code", file=sys.stderr)
    for hidden, together in (("its own code", is_), ("its operation's code", same_operation)):
        wrong = wrongly_guessed(drafts, together)
        print(f"Without {hidden}, {len(wrong)} of those would be guessed wrong:", *wrong, file=sys.stderr)


def _gather_corpus(target: Target) -> Corpus:
    def own_words(sm: int, rare_forms: bool) -> Counter[int]:
        with TemporaryDirectory() as scratch:
            for number, cubin in enumerate(compile_corpus(sm, rare_forms)):
                Path(scratch, f"{number}.cubin").write_bytes(cubin)
            return count_words(Path(scratch).iterdir(), sm)

    sm = sm_of(target)
    open_code = count_words(libraries_of(LEARNED_FROM), sm)
    confirming = count_words((path for wheel in CONFIRMING for path in binaries_for(wheel, sm)), sm)
    for alike in (sm, *covered_sms(target)):
        confirming += own_words(alike, rare_forms=True)
    return Corpus(open_code, own_words(sm, rare_forms=False), confirming)


def _learn_share(
    folder: Path, real_words: Mapping[int, list[int]], borrowed: Mapping[int, list[int]], workers: int, worker: int
) -> tuple[list[Draft], list[str]]:
    target = Target(folder)
    scheduling = scheduling_fields(target)
    # Neighbouring opcodes take about as long, and so do the forms of one operation: this parts both.
    share = [opcode for opcode in range(1 << OPCODE.width) if (opcode + (opcode >> 9)) % workers == worker]
    # All opcodes advance together and most finish late, so the words asked show the progress better.
    with tqdm(desc="Finding opcodes", unit=" words", unit_scale=True, position=worker, leave=False) as progress:
        nvdisasm = Nvdisasm(sm_of(target), progress.update)
        seeds = sweep(nvdisasm, share)
        left = {opcode for opcode in share if opcode in seeds or opcode in real_words}
        inherited = []
        if target.parent:
            known = {opcode: [*seeds.get(opcode, ()), *real_words.get(opcode, ())] for opcode in left}
            shared = shared_opcodes(
                target.parent, nvdisasm, known, [word for opcode in sorted(left) for word in borrowed.get(opcode, ())]
            )
            drafts = (variant.as_inherited_draft() for variant in read_variants(target.parent))
            inherited = [draft for draft in drafts if draft.opcode in shared]
            left -= shared

        def learn(opcode: int) -> Task[tuple[list[Draft], list[str]]]:
            progress.set_description(f"Learning, {len(left)} opcodes left", refresh=False)
            explorer = Explorer(opcode, seeds.get(opcode, ()), real_words.get(opcode, ()), borrowed.get(opcode, ()))
            coverage = yield from explorer.explore()
            left.remove(opcode)
            progress.set_description(f"Learning, {len(left)} opcodes left", refresh=False)
            return describe_coverage(coverage, scheduling), coverage.failures

        results = nvdisasm.run_tasks(map(learn, sorted(left)))
    probed = [draft for drafts, _ in results for draft in drafts]
    return inherited + probed, [text for _, texts in results for text in texts]


def describe_coverage(coverage: Coverage, scheduling: Sequence[DraftField]) -> list[Draft]:
    drafts = []
    for region in _without_subsumed(coverage.regions):
        try:
            drafts.append(describe(region, scheduling))
        except Unlearnable as reason:
            coverage.failures.append(f"{region.layout.mnemonic}: {reason}")
    return drafts


def _without_subsumed(regions: list[Region]) -> list[Region]:
    """A region learned from a word with an operand left out may lie wholly inside those learned later."""
    kept, random = list(regions), Random(0)
    for region in sorted(regions, key=lambda region: (len(region.layout.fields), region.layout.field_mask.bit_count())):
        others = [other for other in kept if other is not region]
        samples = (region.sample(random) for _ in range(_SUBSUMPTION_SAMPLES))
        if all(any(other.contains(word) for other in others) for word in samples):
            kept = others
    return kept


def scheduling_fields(target: Target) -> list[DraftField]:
    """The fields that `common.toml` gives every word."""
    _, fields = target.shared_scope.layout("word")
    return [DraftField(f.name, f.role, f.bits, f.type.name) for f in fields.values() if f.role is Role.CONTROL]


def publish(folder: Path, drafts: list[Draft], corpus: Corpus, version: str) -> None:
    # Where two variants hold a word, the one with more fixed bits wins.
    drafts.sort(key=lambda draft: (draft.opcode, -draft.mask.bit_count()))
    assign_keys(drafts, Target(folder).variants if (folder / FILE_NAME).exists() else ())
    add_hidden_descriptors(drafts, sm_of(Target(folder)))
    for earlier, later in combinations(drafts, 2):
        if earlier.opcode == later.opcode and not (earlier.default ^ later.default) & earlier.mask & later.mask:
            later.after.append(earlier.key)

    def write() -> Target:
        return write_files(folder, [FlatVariant.of_draft(draft) for draft in drafts], version)

    target = write()
    words_of: dict[str, list[int]] = defaultdict(list)
    for word in corpus.words:
        if found := identify(target, word, Context()):
            words_of[found[0].key].append(word)
    learn_from_compiler(drafts, words_of, corpus)
    for _ in range(_MOST_PRESET_ROUNDS):
        if not learn_presets(write(), drafts, words_of):
            break
    guess_unprinted(drafts)
    apply_errata(target.id, drafts)
    name_unprinted(drafts)
    write()
