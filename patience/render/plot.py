"""Win rates as a chart. This needs matplotlib."""

import io
from collections.abc import Sequence
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from patience.survey.tally import WinRate

_PLAYERS = {
    "solver": ("#1d6b4a", "o", "can be won (solver, sees every card)"),
    "fair": ("#27477f", "s", "won by fair"),
    "greedy": ("#c77710", "D", "won by greedy"),
    "random": ("#8a8a8a", "^", "won by random"),
}
_OTHERS = (("#a3324f", "v"), ("#6b4aa3", "P"), ("#17808c", "X"), ("#6e5420", "*"), ("#202020", "h"))


def plot(rates: Sequence[WinRate], format: str) -> bytes:
    """A row for each variant, with a dot and an interval for each player."""
    variants = list(dict.fromkeys(rate.variant for rate in rates))
    given, others = [rate.player for rate in rates], cycle(_OTHERS)
    players = [player for player in dict.fromkeys([*_PLAYERS, *given]) if player in given]
    figure = Figure((8, 1.7 + len(variants) * (0.2 + 0.2 * len(players))), dpi=130, layout="constrained")
    axes = figure.add_subplot()
    for number, player in enumerate(players):
        colour, marker, label = _PLAYERS.get(player) or (*next(others), f"won by {player}")
        own = [rate for rate in rates if rate.player == player]
        rows = [variants.index(rate.variant) + 0.75 * ((number + 0.5) / len(players) - 0.5) for rate in own]
        spans = [[max(0, rate.rate - rate.low) for rate in own], [max(0, rate.high - rate.rate) for rate in own]]
        axes.errorbar(
            [rate.rate for rate in own], rows, xerr=spans, fmt=marker, color=colour, capsize=3, ms=4, label=label
        )
        for rate, row in zip(own, rows, strict=True):
            axes.annotate(f"{rate.rate:.1%}", (rate.high, row), (6, 0), textcoords="offset points", va="center", size=9)
    axes.set_yticks(range(len(variants)), variants, parse_math=False)
    axes.set_ylim(len(variants) - 0.5, -0.5)
    axes.set_xlim(0, max(rate.high for rate in rates) * 1.12)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(f"Share of {rates[0].deals:,} deals, with 95% intervals")
    axes.grid(axis="x", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    legend = figure.legend(loc="outside upper center", ncols=min(4, len(players)), frameon=False, fontsize=9)
    for text in legend.get_texts():
        text.set_parse_math(False)
    image = io.BytesIO()
    figure.savefig(image, format=format)
    return image.getvalue()
