"""The list of games."""

from dataclasses import dataclass

from patience.catalogue.variants import VariantFile, find_parent, folded, installed_files, shipped_files, source_at
from patience.errors import VariantError
from patience.spec.inherit import resolve
from patience.spec.models import Variant
from patience.spec.shapes import Free, Picture, Piles, PluginShape, Pyramid
from patience.spec.validate import validate

KINDS = (
    "Pyramids",
    "Pictures",
    "Layers",
    "Refilled places",
    "Grids",
    "Piles",
    "Piles fed from the stock",
    "Runs onto the discard",
    "Mahjong and other tiles",
    "Words and numbers",
    "Levels",
)


@dataclass(frozen=True)
class GameInfo:
    """A game that `load` can find. `kind` is a heading such as `Pyramids`, and `origin` is `shipped` or a package."""

    id: str
    name: str
    aliases: tuple[str, ...]
    description: str
    kind: str
    origin: str


def list_games(search: str = "") -> list[GameInfo]:
    """The shipped and installed games by kind, or just those whose id, name or alias contains `search`."""
    return survey_games(search)[0]


def survey_games(search: str = "") -> tuple[list[GameInfo], list[str]]:
    """The games, and why any installed file is not among them or cannot be reached by one of its names."""
    games: list[GameInfo] = []
    faults: list[str] = []
    named: dict[VariantFile, tuple[GameInfo, list[str]]] = {}
    for file in shipped_files() + installed_files(faults):
        try:
            game = _info(file)
        except VariantError as error:
            faults.append(f"`{file.id}` ({file.origin}) does not load: {error.problems[0]}")
            continue
        named[file] = game, [name for name in (game.id, game.name, *game.aliases) if folded(name)]
    owners: dict[str, VariantFile] = {}
    for file in sorted(named, key=lambda file: file.origin == "shipped"):
        for name in named[file][1]:
            owners.setdefault(folded(name), file)
    for file, (game, names) in named.items():
        clashes = [(name, owner) for name in names if (owner := owners[folded(name)]) != file]
        # A shipped game that gives way to an installed one is no fault of the user's.
        wrong = [(name, owner) for name, owner in clashes if file.origin != "shipped" or owner.origin == "shipped"]
        for name, owner in wrong[:1]:
            faults.append(f"`{file.id}` ({file.origin}) shares the name `{name}` with `{owner.id}` ({owner.origin})")
        hidden = any(name == game.id for name, _ in clashes)
        if not hidden and any(folded(search) in folded(name) for name in names):
            games.append(game)
    return sorted(games, key=lambda game: (KINDS.index(game.kind), game.id)), faults


def _info(file: VariantFile) -> GameInfo:
    tree = resolve([source_at(file.path)], find_parent, [])
    variant, findings = validate(tree.data())
    if variant is None or findings:
        raise VariantError(map(tree.locate, findings))
    return GameInfo(file.id, variant.name or file.id, variant.aliases, variant.description, _kind(variant), file.origin)


def _kind(variant: Variant) -> str:
    shape = variant.tableau[0]
    if variant.win.changed("remove", "score", "within"):
        return "Levels"
    if variant.deck.faces:
        return "Mahjong and other tiles" if variant.deck.look == "tiles" else "Words and numbers"
    if isinstance(shape, Free):
        return "Layers"
    if any(clause.onto for clause in variant.match):
        return "Runs onto the discard"
    if isinstance(shape, Pyramid):
        return "Pyramids"
    if isinstance(shape, Picture | PluginShape):
        return "Pictures"
    if isinstance(shape, Piles) and not (variant.gaps.steps and shape.cards == (1,)):
        dealt = sum(shape.cards) if len(shape.cards) > 1 else shape.cards[0] * (shape.count or 0)
        return "Piles fed from the stock" if dealt * 3 < variant.deck.size() else "Piles"
    by_place = any(clause.places != "anywhere" for clause in variant.match)
    return "Refilled places" if variant.gaps.steps == ("stock",) and not by_place else "Grids"
