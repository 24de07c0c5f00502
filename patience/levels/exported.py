"""A deal and its rules as plain data, for an engine without Python."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import reduce
from typing import Any

from patience.common.bits import members
from patience.common.words import listed
from patience.engine.game import Game, State, inside, line_of
from patience.engine.pack import Pack
from patience.errors import PatienceError
from patience.levels import document
from patience.levels.groups import MOST_GROUPS, kinds_of, matches_of
from patience.levels.meta import current_meta
from patience.plugins.refereeing import plugins_of
from patience.rules.names import card_name
from patience.rules.overlap import HEIGHT, WIDTH
from patience.rules.ruleset import Ruleset
from patience.rules.shapes import Zone, depths
from patience.rules.shifts import ShiftRule
from patience.runtime.level import runtime_of, why_no_runtime
from patience.session.view import View, view_of
from patience.solver.budget import Cancel, cancelled
from patience.solver.solving import Solution, check_state, solve

# What these hooks answer is in the rules or the deal. Any other, even a new one, is code that runs in play.
_AS_DATA = ("shape", "places", "rules", "groups", "match", "describe", "fix_deal")
_ZONES: tuple[Zone, ...] = ("tableau", "reserve", "stock", "waste")


def _document(state: State, found: Solution, shortest_proved: bool, meta: Any) -> dict[str, Any]:
    game, pack, view = state.game, inside(state)[0], view_of(state)
    won = found.verdict == "win" or bool(found.best)  # a win that is not proved the shortest is still a win
    matches, lacking = matches_of(pack.rules, pack.faces), [*_code_in_play(game), *_keys_left_out(pack.rules)]
    if matches is None:
        lacking.append(f"`match` is empty, as there are over {MOST_GROUPS:,} groups to go through.")
    no_runtime = why_no_runtime(pack.rules)
    if no_runtime and not any(pack.rules.features.get(hook) == no_runtime for hook in plugins_of(game).caller.methods):
        lacking.append(f"`runtime` is null, as {no_runtime}.")
    return document.Level(
        type="patience-level",
        format=1,
        id=game.id,
        name=game.name,
        meta=meta,
        verdict="win" if won else found.verdict,
        line=[str(move) for move in found.best] if won else None,
        shortest_proved=shortest_proved,
        score=reduce(State.play, found.best, state).score if won else None,
        not_exported=lacking,
        table=document.Table(**view["bounds"], card_shape=(WIDTH, HEIGHT)),
        labels=view["labels"],
        places=list(_places(pack.rules, view)),
        cards=list(_cards(pack, view)),
        rules=_rules(pack, matches or []),
        runtime=None if no_runtime else runtime_of(state),
    ).model_dump(mode="json")


def level_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **document.Level.model_json_schema()}


def _code_in_play(game: Game) -> Iterator[str]:
    hooks: dict[str, list[str]] = {}
    for hook, methods in plugins_of(game).caller.methods.items():
        for method in methods if hook.removeprefix("patience_") not in _AS_DATA else ():
            hooks.setdefault(method.plugin.name, []).append(hook)
    for plugin, own in sorted(hooks.items()):
        yield f"The plugin `{plugin}` runs code in play ({listed(own)}). No runtime has it: your engine must."


def _keys_left_out(rules: Ruleset) -> Iterator[str]:
    used = {
        "gather": rules.gather,
        "stock.spare": rules.stock.spare,
        "stock.last_cards": rules.stock.last_cards,
        "win.homes": rules.goal.homes,
        "supply": rules.supply,
        "open_side": any(pile.left for pile in rules.layout.piles),
        "top": any(rule.top is not None for rule in rules.clauses),
        "keep": any(shift.keep for shift in rules.shifts),
        "forced": rules.forced,
        "tokens": rules.tokens,
        "stock.redeals": rules.stock.redeals_discard,
    }
    for key, value in used.items():
        if value:
            yield f"The game uses `{key}`. The runtime plays that, but `rules`, for engines of your own, lacks it."


def _ids(rules: Ruleset, piles: Iterable[int]) -> list[str]:
    return [id for pile in piles if rules.layout.shown(id := rules.layout.ids[pile]) is not None]


def _faces(faces: Iterable[int], pack: Pack) -> list[str]:
    return [pack.rules.deck.alphabet.names[face] for face in sorted({*faces} & {*pack.faces})]


def _places(rules: Ruleset, view: View) -> Iterator[document.Place]:
    piles = rules.layout.piles
    layers = depths([[n for n, pile in enumerate(piles) if cover in pile.covers] for cover in range(len(piles))])
    for shown in view["places"]:
        number = rules.layout.numbers[shown["id"]]
        pile, room = piles[number], rules.rooms[number]
        yield document.Place(
            **{key: value for key, value in asdict(room.place).items() if key != "names"},
            cards=shown["cards"],
            layer=layers[number],
            fan=room.positions(1 + room.fanned + room.bottom_apart),
            free_when="any" if pile.free_when_any and pile.covers else "all",
            playable=pile.matches and pile.zone not in ("discard", "supply"),
            pair_with_cover=pile.pair_with_cover,
            touches=_ids(rules, pile.touches),
            lines=sorted(f"shape {figure} {way} {at:g}" for figure, way, at in pile.lines()),
        )


def _cards(pack: Pack, view: View) -> Iterator[document.Card]:
    deck, kinds = pack.rules.deck, kinds_of(pack.rules)
    for shown, face in zip(view["cards"], pack.faces, strict=True):
        exact = deck.faces[face].value
        value = exact if isinstance(exact, int) else float(exact)
        # A view leaves these out for a card that is face down.
        told = {"face": deck.alphabet.names[face], "name": card_name(deck, face), "wild": face in deck.wild}
        yield document.Card.model_validate({**shown, **told, "kind": kinds[face], "value": value})


def _rules(pack: Pack, matches: list[document.Match]) -> document.Rules:
    rules = pack.rules
    stock, gaps, goal, kinds = rules.stock, rules.gaps, rules.goal, kinds_of(rules)
    partners = [zone for zone in _ZONES if stock.waste_reaches(zone)]
    waste = document.Waste(bottom_free=stock.bottom_free, pairs_with=partners, beneath=stock.beneath)
    return document.Rules(
        match=matches,
        starts_discard=sorted({kinds[face] for face in rules.onto.taking_part}) if rules.onto else [],
        shifts=[_shift(pack, shift) for shift in rules.shifts if not shift.gathers],
        stock=_stock(pack) if stock.size else None,
        waste=waste if rules.layout.wastes else None,
        gaps=document.Gaps(
            when="at-once" if gaps.at_once else "on-stock" if gaps.on_stock else "never",
            steps=list(gaps.steps),
            columns=[_ids(rules, column) for column in gaps.columns if "slide-up" in gaps.steps],
            refilled=_ids(rules, gaps.refilled if gaps.steps else ()),
        ),
        goal=document.Goal(
            clear=_ids(rules, goal.to_clear),
            leave=goal.leave,
            remove=[document.Quota(faces=_faces(faces, pack), count=count) for faces, count in goal.remove],
            score=goal.score,
            within=goal.within,
        ),
        scoring=_scoring(pack),
    )


def _shift(pack: Pack, shift: ShiftRule) -> document.Shift:
    dealt = sorted({*pack.faces}) if shift.clause else []
    names = pack.rules.deck.alphabet.names
    return document.Shift(
        sources=_ids(pack.rules, sorted(shift.sources)),
        targets=_ids(pack.rules, shift.targets),
        faces=_faces(shift.faces, pack),
        onto="pair" if shift.clause else "any" if any(shift.onto) else "empty",
        pairs=[(names[one], names[other]) for one in dealt for other in dealt if shift.onto[one] >> other & 1],
    )


def _stock(pack: Pack) -> document.Stock:
    rules, stock = pack.rules, pack.rules.stock
    return document.Stock(
        deal_to=_ids(rules, stock.dealt_to),
        draw=list(stock.draws),
        open=stock.open,
        redeals=stock.redeals,
        shuffles=[pack.order(redeal + 1) for redeal in range(stock.redeals or 0) if stock.shuffle],
        draw_after_redeal=len(rules.layout.wastes) != 1,
    )


def _scoring(pack: Pack) -> document.Scoring:
    points = pack.rules.scoring
    cards = {pack.rules.deck.alphabet.names[face]: points.card + points.by_face[face] for face in sorted({*pack.faces})}
    rows = [document.Row(places=_ids(pack.rules, members(row)), points=earned) for row, earned in points.rows]
    return document.Scoring.model_validate(asdict(points) | {"cards": cards, "rows": rows})


def export(
    state: State,
    *,
    shortest: bool = False,
    node_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    cancel: Cancel = None,
) -> dict[str, Any]:
    """A fresh deal as [JSON-ready data](export.md) for another engine: places, cards, rules, `meta` and a winning line.

    The arguments are those of `solve`. Look at two keys before you ship it: `verdict`, since `line` is None unless
    that is `win`, and `not_exported`, which names the rules that are a plugin's code.
    """
    check_state("export", state)
    if line_of(state):
        raise PatienceError("`export` takes a deal before its first move, such as `game.deal(cards=state.deal)`")
    began = time.monotonic()
    found = solve(
        state, shortest=shortest, node_limit=node_limit, time_limit=time_limit, memory_limit=memory_limit, cancel=cancel
    )

    def out_of_time() -> bool:
        return cancelled(cancel) or (time_limit is not None and time.monotonic() - began > time_limit)

    return _document(state, found, shortest and found.verdict == "win", current_meta(state, out_of_time))
