"""The features under which the reference search's shortcuts are sound. A game with any other goes without them."""


def words(key: str, *choices: str) -> set[str]:
    return {f"{key}: {word}" for word in choices}


def keys(section: str, *names: str) -> set[str]:
    return {f"{section}.{key}" for key in names}


_ZONES = ("tableau", "reserve", "stock", "waste")
# These leave every layout card where it was dealt. What `patience_start` does is taken as a host's edit is.
IN_PLACE = frozenset().union(
    (f"patience_{hook}" for hook in ("shape", "places", "groups", "match", "describe", "fix_deal", "score", "rules")),
    ("patience_start", "patience_marks", "patience_counters", "patience_advise"),
    keys("deck", "count", "ranks", "suits", "values", "faces", "extra", "look"),
    keys("shape", "shape", "at", "face_down", "pair_with_cover", "rows", "picture", "count", "cards", "columns"),
    keys("shape", "distinct_ranks", "exposure: top-down", "free_when: any", "orientation: inverted"),
    keys("match", "sum", "same: rank", "same: suit", "apart", "run", "alone", "group", "size", "size: any"),
    keys("match", "ranks", "wrap", "places: touching", "places: same-line"),
    words("match.suits", "same", "different", "same-colour", "different-colour"),
    keys("stock", "draw", "redeals", "redeals: unlimited", "open", "opening_draw", "deal_to: waste", "deal_to: none"),
    keys("waste", "piles", "bottom_free", "pairs_with"),
    words("waste.pairs_with", "any", "beneath", *_ZONES),
    words("win.clear", *_ZONES),
    ("win.leave", "deal", "scoring", "deck.labels", "stock.cards", "shape.layer"),
    keys("shape.spots", "at", "layer", "angle", "face_down", "name", "covered_by"),
    keys("scoring", "card", "cards", "removal", "streak", "draw", "redeal", "shift", "rows", "win", "left_in_stock"),
)
KNOWN = IN_PLACE.union(
    words("gaps.steps", "slide", "slide-up", "stock", "waste"), ("gaps.when: on-stock", "stock.deal_to: tableau")
)
