"""The features under which the reference search's shortcuts are sound. A game with any other goes without them."""


def _words(key: str, *words: str) -> set[str]:
    return {f"{key}: {word}" for word in words}


def _keys(section: str, *keys: str) -> set[str]:
    return {f"{section}.{key}" for key in keys}


_ZONES = ("tableau", "reserve", "stock", "waste")
# These leave every layout card where it was dealt.
IN_PLACE = frozenset().union(
    (f"patience_{hook}" for hook in ("shape", "places", "groups", "match", "describe", "fix_deal", "score", "rules")),
    ("patience_marks", "patience_counters", "patience_advise"),
    _keys("deck", "count", "ranks", "suits", "values"),
    _keys("shape", "shape", "at", "face_down", "pair_with_cover", "rows", "picture", "count", "cards", "columns"),
    _keys("shape", "distinct_ranks", "exposure: top-down", "free_when: any", "orientation: inverted"),
    _keys("match", "sum", "same: rank", "same: suit", "apart", "run", "alone", "group", "size", "size: any"),
    _keys("match", "ranks", "wrap", "places: touching", "places: same-line"),
    _words("match.suits", "same", "different", "same-colour", "different-colour"),
    _keys("stock", "draw", "redeals", "redeals: unlimited", "open", "opening_draw", "deal_to: waste", "deal_to: none"),
    _keys("waste", "piles", "bottom_free", "pairs_with"),
    _words("waste.pairs_with", "any", "beneath", *_ZONES),
    _words("win.clear", *_ZONES),
    ("win.leave", "deal", "scoring", "deck.labels", "stock.cards", "shape.layer"),
    _keys("shape.spots", "at", "layer", "angle", "face_down"),
    _keys("scoring", "card", "cards", "removal", "streak", "draw", "redeal", "shift", "rows", "win", "left_in_stock"),
)
KNOWN = IN_PLACE.union(
    _words("gaps.steps", "slide", "slide-up", "stock", "waste"), ("gaps.when: on-stock", "stock.deal_to: tableau")
)
