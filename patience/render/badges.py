"""Where on the table the plugins' marks are written."""

from typing import NamedTuple

from patience.session.clicks import hit
from patience.session.view import CardView, View

_BANDS = (0.38, 0.62)  # clear of the corners, which the player must read


class Badge(NamedTuple):
    text: str
    down: float  # from the card's top to the badge's middle, in card heights
    narrow: bool  # only the card's top edge shows, so the badge leaves the left corner clear


def badges(view: View) -> dict[int | str, Badge]:
    """By card index or place id. A place's marks go on its top card, which would otherwise hide them."""
    words: dict[int | str, list[str]] = {card["index"]: card["marks"] for card in view["cards"]}
    for place in view["places"]:
        holder = place["cards"][-1] if place["cards"] else place["id"]
        words[holder] = list(dict.fromkeys([*words.get(holder, ()), *place["marks"]]))
    return {
        holder: Badge(
            ", ".join(own), *(_room(view, view["cards"][holder]) if isinstance(holder, int) else (0.25, False))
        )
        for holder, own in words.items()
        if own
    }


def _room(view: View, card: CardView) -> tuple[float, bool]:
    def shows(down: float) -> bool:
        found = [hit(view, card["x"] + across, card["y"] + down) for across in (0.25, 0.75)]
        return all(spot and spot.card == card["index"] for spot in found)

    for down in _BANDS:
        if shows(down - 0.06) and shows(down + 0.06):
            return down, False
    return (0.12, True) if shows(0.12) else (_BANDS[0], False)
