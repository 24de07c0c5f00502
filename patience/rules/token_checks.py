"""Tokens that are well formed, but cannot do what their author will expect."""

from collections.abc import Iterator

from patience.common.bits import bits
from patience.rules.ruleset import Ruleset
from patience.rules.tokens import Selection, TokenRule
from patience.spec.tree import Finding, Path


def token_findings(rules: Ruleset) -> Iterator[Finding]:
    for token in rules.tokens:
        path = ("tokens", token.name)
        if token.redeals and not rules.stock.dealt_to:
            yield Finding((*path, "then", "redeals"), "this game has no drawn cards that could be dealt again")
        for keys, message in (*_never_opens(token, rules), *_unseen(token, rules), *_idle(token, rules)):
            yield Finding((*path, *keys), message, warning=True, at_key=True)


def _most(cards: Selection, rules: Ruleset) -> int:
    """How many cards it can stand for, in some deal."""
    return min(cards.cards.bit_count(), sum(cards.faces is None or face in cards.faces for face in rules.deck.possible))


def _never_opens(token: TokenRule, rules: Ruleset) -> Iterator[tuple[Path, str]]:
    if not (token.blocks and token.holders) or rules.hooks.move_cards or _can_be_taken(token.holders, rules):
        return
    own = token.holders.cards if token.holders.faces is None else 0
    keys = token.gone._replace(cards=token.gone.cards & ~_held_back(own, rules))
    if token.ticks is None:
        why = "it has no `ticks`"
    elif token.ticks in ("played", "leaves") or token.only_while == "free":
        why = "it ticks only once its card is free, which it prevents"
    elif token.ticks == "draw" and not (rules.stock.feeds or rules.gaps.on_stock):
        why = "this game has no draw"
    elif token.ticks == "gone" and not _can_be_taken(token.gone, rules) and (most := _most(keys, rules)) < token.count:
        why = f"it waits for {token.count} of those cards, and {most or 'none'} can leave while it is there"
    else:
        return
    yield ("blocks",), f"nothing in the rules opens `{token.name}`: {why}"


def _can_be_taken(cards: Selection, rules: Ruleset) -> bool:
    return any(token.removes_row or token.removes.cards & cards.cards for token in rules.tokens)


def _held_back(blocked: int, rules: Ruleset) -> int:
    """These cards, and those that stay under them for as long as they do."""
    layout = rules.layout
    if rules.gaps.steps or rules.shifts:
        return blocked & (1 << layout.dealt[layout.stock].start) - 1
    piles = {pile for pile in layout.piles_dealt(blocked) if pile < layout.stock}
    held = bits(card for pile in piles for card in layout.dealt[pile] if (blocked & bits(layout.dealt[pile])) >> card)
    while more := {
        number
        for number, pile in enumerate(layout.piles)
        if piles & {*pile.covers} and not pile.free_when_any and bits(layout.dealt[number]) & ~held
    }:
        piles, held = piles | more, held | layout.cards_dealt_to(more)
    return held


def _unseen(token: TokenRule, rules: Ruleset) -> Iterator[tuple[Path, str]]:
    if not (token.loses and token.holders) or token.only_while or token.ticks in (None, "played", "leaves"):
        return
    piles = [rules.layout.piles[number] for number in rules.layout.piles_dealt(token.holders.cards)]
    hidden = [pile.id for pile in piles if pile.zone == "stock" or (pile.face_down and (pile.covers or pile.dealt > 1))]
    if hidden:
        message = f"`{token.name}` can go off while its card lies face down at {hidden[0]}: add `while: face-up`"
        yield ("ticks",), message


def _idle(token: TokenRule, rules: Ruleset) -> Iterator[tuple[Path, str]]:
    reasons = {
        ("then", "moves"): token.moves and rules.goal.within is None and "the game has no `win.within`",
        ("then", "redeals"): token.redeals and rules.stock.redeals is None and "redeals have no limit",
        ("then",): token.acts and not token.ticks and "the token has no `ticks`",
        ("cards",): token.holders and token.holders.cards and not _most(token.holders, rules) and "the deck has none",
        ("count",): token.ticks == "leaves" and token.count > 1 and "a card leaves only once, so it never fires",
    }
    for keys, reason in reasons.items():
        if reason:
            yield keys, f"`{keys[-1]}` has no effect: {reason}"
