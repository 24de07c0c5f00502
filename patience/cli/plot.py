"""Win rates and campaigns as charts. This needs matplotlib."""

import io
from collections.abc import Sequence
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from patience.common.words import printable
from patience.levels.campaigns import Campaign
from patience.survey.tally import WinRate

_PLAYERS = {
    "solver": ("#1d6b4a", "o", "can be won (solver, sees every card)"),
    "fair": ("#27477f", "s", "won by fair"),
    "greedy": ("#c77710", "D", "won by greedy"),
    "random": ("#8a8a8a", "^", "won by random"),
}
_OTHERS = (("#a3324f", "v"), ("#6b4aa3", "P"), ("#17808c", "X"), ("#6e5420", "*"), ("#202020", "h"))
_LEVELS = ((True, "#27477f", "o", "measured, with 95% interval"), (False, "#c77710", "D", "out of reach: the nearest"))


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
    return _image(figure, format)


def plot_campaign(campaign: Campaign, format: str) -> bytes:
    """The asked curve, and each level's measured ease with its interval."""
    levels, first = campaign.levels, campaign.levels[0]
    figure = Figure((8, 4.5), dpi=130, layout="constrained")
    axes = figure.add_subplot()
    asked = [level.number for level in levels], [level.asked for level in levels]
    axes.plot(*asked, color="#8a8a8a", marker="_", label="asked")
    for reached, colour, marker, label in _LEVELS:
        if own := {level.number: level.grade for level in levels if level.reached == reached}:
            grades = own.values()
            spans = [[max(0, its.ease - its.low) for its in grades], [max(0, its.high - its.ease) for its in grades]]
            eases = [its.ease for its in grades]
            axes.errorbar(list(own), eases, yerr=spans, fmt=marker, color=colour, lw=1, ms=5, label=label)
    games = list(dict.fromkeys(level.state.game.name for level in levels))
    title = ", ".join(games) if len(games) <= 3 else f"{len(games)} games"
    axes.set_title(printable(f"{title}: mean miss {campaign.miss:.3f}"), parse_math=False)
    axes.set(xlabel="Level", xlim=(0.4, len(levels) + 0.6), ylim=(-0.02, 1.02))
    plays = f"{first.grade.plays:,} plays won by {first.grade.player}"
    axes.set_ylabel(printable(f"Ease: share of {plays}"), parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator(21, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return _image(figure, format)


def _image(figure: Figure, format: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=format)
    return image.getvalue()
