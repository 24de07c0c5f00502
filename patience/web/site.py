"""What all the routes share."""

from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

import patience
from patience.cards.rng import fresh_seed
from patience.web import jobs
from patience.web.archive import Archive
from patience.web.bodies import DealChoice, SolveReply, VariantChoice
from patience.web.library import Library
from patience.web.rates import Rates
from patience.web.solving import JobQueue, while_wanted
from patience.web.store import Store


class Site:
    def __init__(self, library: Library, folder: Path) -> None:
        self.library = library
        self.store = Store(folder, library.plugins)
        self.archive = Archive(folder)
        # Win rates have a process of their own, so that a hint never waits for them.
        self.play_solver, self.rate_solver = JobQueue(), JobQueue()
        self.rates = Rates(self.rate_solver)

    def close(self) -> None:
        self.play_solver.close()
        self.rate_solver.close()

    def game(self, rules: VariantChoice) -> patience.Game:
        return self.library.draft(rules.yaml or "") if rules.variant is None else self.library.game(rules.variant)

    def next_game(self, id: str, variant: str | None) -> patience.Game:
        """The rules for another deal after a kept game: the variant's as they now stand, or else the game's own."""
        return self.library.game(variant) if variant else self.store.get(id).state.game

    async def deal(self, request: Request, game: patience.Game, deal: DealChoice) -> tuple[str, patience.Session]:
        """A new game, already kept, and its id."""
        seed = fresh_seed() if deal.seed is None and deal.cards is None else deal.seed
        if deal.winnable:
            cards = await while_wanted(request, self.play_solver.run(partial(jobs.winnable, game, seed)))
            session = patience.Session(await run_in_threadpool(game.deal, cards=cards))
            return await run_in_threadpool(self.store.add, session, f"{seed} winnable"), session
        session = patience.Session(await run_in_threadpool(game.deal, seed, cards=deal.cards))
        return await run_in_threadpool(self.store.add, session, seed), session

    async def solve(self, request: Request, id: str) -> SolveReply:
        session = await run_in_threadpool(self.store.get, id)
        return await while_wanted(request, self.play_solver.run(partial(jobs.solve, session.state)))


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
