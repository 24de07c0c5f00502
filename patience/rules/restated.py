"""A plugin's play hooks, as it has restated them for the solver. The engine never reads this: it asks the hooks."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from itertools import combinations

from patience.cards.sets import read_faces
from patience.rules.additions import PlayHooks
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout, piles_named
from patience.rules.matching import pair_table
from patience.rules.shifts import ShiftRule, compile_shifts
from patience.spec.moves import Shift
from patience.spec.restatement import Restatement
from patience.spec.tree import Finding


@dataclass(frozen=True, slots=True)
class Restated:
    plugin: str = ""
    shifts: tuple[ShiftRule, ...] = ()
    homes: Mapping[int, frozenset[int]] = field(default_factory=dict)  # pile -> the faces that are at home there
    gathering: tuple[int, ...] = ()
    gathers_with: tuple[int, ...] = ()  # for each face, a bit for each that it may be gathered with
    gathering_pauses: bool = False
    draws_to: tuple[int, ...] = ()
    draws: int = 0
    last_cards: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.plugin)

    def could_gather(self, cells: Sequence[Sequence[int]]) -> bool:
        """Whether play could leave just these faces in the gathering's cells, where a host may pile any cards."""
        faces = [face for cell in cells for face in cell]
        return not faces or (
            len(faces) < len(cells)
            and all(len(cell) <= 1 for cell in cells)
            and self.shifts[-1].faces.issuperset(faces)
            and all(self.gathers_with[one] >> other & 1 for one, other in combinations(faces, 2))
        )


def compile_restated(
    answers: Sequence[tuple[str, Restatement]],
    hooks: PlayHooks,
    own_shifts: Sequence[ShiftRule],
    deck: DeckRules,
    layout: Layout,
    findings: list[Finding],
) -> Restated:
    """Nothing, unless just one plugin takes part in play: how two act on each other is more than their tables say."""
    playing = {plugin for plugins in astuple(hooks) for plugin in plugins}
    plugin, said = next(((plugin, said) for plugin, said in answers if {plugin} == playing), ("", None))
    if said is None or hooks.lost:  # no table says when a game is lost
        return Restated()

    def piles(words: tuple[str, ...]) -> tuple[int, ...]:
        return piles_named(layout, words, ("plugins", plugin), findings)

    if said.gather and any({*shift.targets} & {*piles(said.gather.at)} for shift in own_shifts):
        return Restated()
    homes: dict[int, frozenset[int]] = {}
    for cards, places in said.homes.items():
        homes |= {pile: homes.get(pile, frozenset()) | read_faces(cards) for pile in piles(places)}
    shifts, together, tame = list(said.shifts), [0] * len(deck.faces), replace(deck, wild=frozenset())
    if gather := said.gather:
        shifts.append(Shift.model_validate({"to": gather.at, "cards": gather.cards}))
        for clause in gather.each_two:
            together = [one | other for one, other in zip(together, pair_table(clause, tame)[1], strict=True)]
    slips: list[Finding] = []
    restated_shifts = compile_shifts(shifts, deck, layout, slips)
    findings += [Finding(("plugins", plugin), slip.message) for slip in slips]
    return Restated(
        plugin,
        restated_shifts,
        homes,
        piles(gather.at if gather else ()),
        tuple(together if gather else ()),
        bool(gather and gather.pauses),
        piles(said.draws.to if said.draws else ())[:1],
        said.draws.times if said.draws else 0,
        piles(said.last_cards),
    )
