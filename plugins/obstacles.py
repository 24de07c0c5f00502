from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

import patience


def _dealt_to(place: str) -> str:
    if place in ("waste", "discard", "supply"):
        raise ValueError(f"names `{place}`, but needs a place that cards are dealt to")
    return place


Places = tuple[Annotated[patience.PlaceId, AfterValidator(_dealt_to)], ...]
Count = Annotated[int, Field(ge=1, le=9999)]


class Obstacle(patience.PluginOptions):
    at: Places

    @model_validator(mode="before")
    @classmethod
    def _place_alone(cls, data: Any) -> Any:
        return data if isinstance(data, dict | cls) else {"at": data}


class Ice(Obstacle):
    count: Count = 2  # plays


class Lock(Obstacle):
    key: Places
    count: Count = 1  # keys


class Bomb(Obstacle):
    count: Count = 5  # moves


class Bonus(Obstacle):
    score: int = Field(100, ge=-1_000_000, le=1_000_000)


class Turning(Obstacle):
    count: Count = 1  # moves


class Streak(patience.PluginOptions):
    count: Count = 5  # removals
    jokers: int = Field(3, ge=1, le=99)


class Options(patience.PluginOptions):
    ice: tuple[Ice, ...] = ()
    lock: tuple[Lock, ...] = ()
    bomb: tuple[Bomb, ...] = ()
    bonus: tuple[Bonus, ...] = ()
    rising: tuple[Turning, ...] = ()
    falling: tuple[Turning, ...] = ()
    zap: tuple[Obstacle, ...] = ()
    streak: Streak | None = None


_TOKENS: dict[str, dict[str, Any]] = {
    "ice": {"look": "ice", "ticks": "played"},
    "lock": {"look": "lock", "blocks": True},
    "bomb": {"look": "bomb", "ticks": "move", "while": "face-up", "then": {"lose": True}},
    "bonus": {"look": "star", "ticks": "leaves"},
    "rising": {"look": "↑", "ticks": "move", "while": "face-up", "then": {"rank": 1}, "repeats": True},
    "falling": {"look": "↓", "ticks": "move", "while": "face-up", "then": {"rank": -1}, "repeats": True},
    "zap": {"look": "⚡", "ticks": "played", "then": {"remove": "row"}},
}


class Obstacles(patience.Plugin[Options]):
    """The usual obstacles of a level, each given by its name and its places."""

    name = "obstacles"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object] | None:
        tokens = {name: token for kind in _TOKENS for name, token in _tokens(kind, getattr(self.options, kind))}
        if streak := self.options.streak:
            then = {"add": {"cards": "joker", "to": "stock"}}
            meter = {"count": streak.count, "ticks": "removal", "resets": "draw", "then": then, "repeats": True}
            return {"tokens": tokens | {"streak": meter}, "supply": {"joker": streak.jokers}}
        return {"tokens": tokens} if tokens else None


def _tokens(kind: str, obstacles: Sequence[Obstacle]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those that differ only in place share a token: `bomb`, then `bomb-2`."""
    alike: dict[tuple[tuple[str, Any], ...], list[str]] = {}
    for obstacle in obstacles:
        alike.setdefault(tuple(obstacle.model_dump(exclude={"at"}).items()), []).extend(obstacle.at)
    for number, (options, places) in enumerate(alike.items(), 1):
        suffix = f"-{number}" if number > 1 else ""
        token = _TOKENS[kind] | dict(options) | {"at": places, "label": kind}
        if kind == "lock":  # each has its own key, so a player must be able to tell them apart
            yield f"key{suffix}", {"at": token.pop("key"), "look": "key"}
            token |= {"ticks": {"gone": f"key{suffix}"}, "label": f"lock{suffix}"}
        elif kind == "bonus":
            token["then"] = {"score": token.pop("score")}
        yield kind + suffix, token
