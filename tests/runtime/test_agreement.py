"""In Node, the runtime gives Python's deals, views, events, refusals and clicks, move for move."""

import json
from collections import Counter
from dataclasses import asdict

import pytest

import patience
from patience.engine.game import rules_of
from patience.runtime.level import why_no_runtime
from tests.core.lockstep import Lockstep
from tests.helpers import SHIPPED, obstacles, shipped
from tests.strategies import Maker

WITH_RUNTIME = [id for id in SHIPPED if not why_no_runtime(rules_of(shipped(id)))]
FOLLOW = """
const strip = ({ reason, ...clicked }) => ({ ...clicked, reason: Boolean(reason) });
function answer(session, method, argument) {
  if (method === "click") return strip(session.click(argument));
  if (method !== "intervene") return session[method](argument);
  return session.intervene("power", (edit) => argument.forEach(([name, ...rest]) => edit[name](...rest)));
}
let calls = 0;
for (const { level, start, script } of given) {
  const game = await load(level);
  const session = game.start(start);
  for (const [number, [method, argument, expected]] of script.entries()) {
    let found;
    try {
      found = answer(session, method, argument);
    } catch (error) {
      if (!(error instanceof PatienceError)) throw error;
      found = method === "intervene" ? "refused" : { code: error.code, cards: error.cards.toSorted((a, b) => a - b) };
    }
    try {
      assert.deepEqual(found, expected);
    } catch (error) {
      const where = `${level.id} ${JSON.stringify(start)}, call ${number}: ${method} ${JSON.stringify(argument)}`;
      console.error(error.message.slice(0, 3000), where);
      process.exit(1);
    }
    calls++;
  }
  const resumed = game.resume(JSON.parse(JSON.stringify(session.save())));
  assert.deepEqual([resumed.view(), resumed.save()], [session.view(), session.save()]);
}
console.log(calls);
"""


def exported(state):
    return patience.export(state, node_limit=1)


def plain(events):
    return [asdict(event) for event in events]


class Script:
    """Random calls on Python's session, each with its answer."""

    def __init__(self, game, seed, steps):
        self.chance = Lockstep(game, seed, Counter())
        self.session, self.rng, self.calls = self.chance.session, self.chance.rng, []
        self.level = exported(self.session.state)
        self.start = {} if "patience_fix_deal" in rules_of(game).features else {"seed": str(seed)}
        self.changed()
        kinds = [self.play] * 4 + [self.click] * 4 + [self.try_any, self.undo, self.redo] + [self.edit] * (seed % 2)
        for _ in range(steps):
            self.rng.choice(kinds)()

    def changed(self):
        self.selection = patience.Selection(self.session.state)
        self.calls.append(["view", None, self.session.view()])

    def call(self, method, *given):
        try:
            self.calls.append([method, *(given or [None]), plain(getattr(self.session, method)(*given))])
        except patience.IllegalMove as error:
            refusal = {"code": error.code, "cards": sorted(card.index for card in error.cards)}
            self.calls.append([method, *(given or [None]), refusal])
        else:
            self.changed()

    def play(self):
        if moves := self.session.state.moves():
            self.call("play", str(self.rng.choice(moves)))

    def try_any(self):
        if not self.chance.rules.deck.twins:  # whose text needs the cards' places
            self.call("play", str(self.chance.any_move()))

    def undo(self):
        self.call("undo")

    def redo(self):
        self.call("redo")

    def edit(self):
        changes = [self.chance.any_change()[:2] for _ in range(self.rng.choice([1, 2]))]
        told = [
            [name, *(own.index if isinstance(own, patience.Card) else own for own in given)] for name, given in changes
        ]
        try:
            events = self.session.intervene("power", lambda edit: [getattr(edit, n)(*given) for n, given in changes])
        except patience.PatienceError:
            self.calls.append(["intervene", told, "refused"])
        else:
            self.calls.append(["intervene", told, plain(events)])
            self.changed()

    def click(self):
        state, picked = self.session.state, self.selection
        likely = [*sorted(picked.partners), *sorted(picked.targets), *picked.cards, "stock", "discard", None]
        places = [place.id for place in state.game.places]
        pools = likely, likely, [card.index for card in state.free_cards], range(len(state.deal)), places
        target = self.rng.choice(self.rng.choice(pools) or likely)
        if isinstance(target, str) and target not in places:
            return
        self.selection = picked = picked.click(target)
        answer = {
            "cards": picked.cards,
            "partners": sorted(picked.partners),
            "targets": sorted(picked.targets),
            "choices": [str(move) for move in picked.choices],
            "move": picked.move and str(picked.move),
            "reason": bool(picked.reason),
            "code": picked.code,
            "concerned": picked.concerned,
            "events": plain(self.session.play(picked.move)) if picked.move else [],
        }
        self.calls.append(["click", target, answer])
        if picked.move:
            self.changed()


def follow(node, games, seeds, steps):
    scripts = [Script(game, seed, steps) for game in games for seed in seeds]
    given = [{"level": own.level, "start": own.start, "script": own.calls} for own in scripts]
    assert int(node(FOLLOW, given)) == sum(len(own.calls) for own in scripts) > steps


def random_games(seeds):
    for seed in seeds:
        try:
            game = patience.loads(json.dumps(Maker(seed).variant(small=seed % 4 > 0, plugins=seed % 3 == 0)))
        except patience.VariantError:
            continue
        if not why_no_runtime(rules_of(game)):
            yield game


def test_all_but_a_few_games_have_a_runtime():
    assert set(SHIPPED) - set(WITH_RUNTIME) == {"par-pyramid", "powder-keg"}


def test_a_third_of_the_games_keep_step(node):
    follow(node, map(shipped, WITH_RUNTIME[::3]), [1], 25)


def test_random_variants_keep_step(node):
    follow(node, random_games(range(25)), [2, 3], 30)


def test_the_token_levels_keep_step(node, data):
    follow(node, map(patience.load, sorted((data / "tokens").glob("*.yaml"))), [2, 3], 40)


def test_obstacles_and_a_supply_keep_step(node):
    follow(node, [obstacles()], [1, 3, 4], 80)


def test_a_lone_card_that_must_wait_keeps_step(node):
    rules = "{extends: pyramid, match: [{sum: 9}, {alone: [T, J, Q, K]}], forced: [{alone: [K, Q], before: remove}]}"
    game = patience.loads(rules)
    follow(node, [game], range(6), 40)
    answers = [call[-1] for seed in range(6) for call in Script(game, seed, 40).calls if call[0] == "click"]
    assert any(answer["code"] == "forced" and len(answer["concerned"]) == 1 for answer in answers)


def test_refusals_say_what_would_help(node):
    lock = "{at: [t18, t19], blocks: true, ticks: {gone: key}, count: %d, label: padlock}"
    locked = [f"extends: tri-peaks\ntokens: {{key: {{at: [t20, t21]}}, lock: {lock % count}}}" for count in (1, 2)]
    states = [patience.loads(text).deal(0) for text in locked]
    states += [obstacles().deal(0), patience.loads("extends: pyramid\nforced: [{before: stock}]").deal(1)]
    script = """const [one, two, bomb, forced] = await Promise.all(given.map(async (own) => (await load(own)).start()));
        bomb.intervene("fuse", (edit) => edit.add_token(13, "bomb", -6));
        assert.throws(() => bomb.intervene("x", (edit) => edit.add("K", "stock")), /the game has "joker"/);
        assert.throws(() => bomb.intervene("x", (edit) => edit.remove_token(3, "fog")), /the game has "bomb", "ice"/);
        const clicks = [one.click(18), two.click(18), bomb.click("stock"), forced.click("stock")];
        console.log(clicks.map((click) => click.reason).join("\\n"));"""
    assert node(script, [*map(exported, states)]).splitlines() == [
        patience.Selection(states[0]).click(18).reason,
        f"{states[1].deal[18]} is blocked by its padlock, which goes once 2 cards with a key have left",
        "the game is lost: the bomb went off",
        f"a removal must come first, such as {states[3].moves()[0]}",
    ]


@pytest.mark.sweep
@pytest.mark.parametrize("part", range(8))
def test_long_games_keep_step(node, part):
    follow(node, map(shipped, WITH_RUNTIME[part::8]), [2**63 + 2, 5], 300)
    follow(node, random_games(range(1000 + 100 * part, 1100 + 100 * part)), [2, 3], 60)


REPLAY = """
const key = ({ kind, cards, to }) => `${kind} ${cards.toSorted((a, b) => a - b)} ${to ?? ""}`;
const removal = (cards) => key({ kind: "remove", cards });
const shift = ([card, to]) => key({ kind: "shift", cards: [card], to });
const draw = key({ kind: "stock", cards: [] });
let count = 0;
for (const { level, file } of given) {
  const game = await load(level);
  for (const line of readFileSync(file, "utf8").trim().split("\\n")) {
    const { deal, steps, won } = JSON.parse(line);
    const session = game.start({ cards: deal });
    for (const { removals, shifts = [], deal, play } of steps) {
      const { status, moves } = session.view();
      assert.equal(status === "won", play === null && won, file);
      if (status === "won") break;
      const recorded = [...removals.map(removal), ...shifts.map(shift), ...(deal ? [draw] : [])];
      assert.deepEqual(new Set(moves.map(key)), new Set(recorded), file);
      if (play === null) break;
      const played = play === "deal" ? draw : play.shift ? shift(play.shift) : removal(play.remove);
      session.play(moves.find((move) => key(move) === played).text);
    }
    count++;
  }
}
console.log(count);
"""


@pytest.mark.parametrize("every", [8, pytest.param(1, marks=pytest.mark.sweep)])
def test_the_recorded_playouts_agree(node, data, every):
    files = sorted((data / "playouts").glob("*.jsonl"))[::every]
    given = [{"level": exported(shipped(file.stem).deal(0)), "file": str(file)} for file in files]
    assert int(node(REPLAY, given)) == sum(len(file.read_text().splitlines()) for file in files) > 0


@pytest.mark.parametrize("id", ["pyramid", "tri-peaks", "monte-carlo", "double-fourteen"])
def test_the_solver_winnable_deals_and_hints_are_pythons(node, id):
    game, expected = shipped(id), []
    for seed in range(3):
        found = patience.solve(state := game.deal(seed), node_limit=300_000)
        solution = {"verdict": found.verdict, "moves": [*map(str, found.moves)], "limit": found.limit}
        winnable = [*map(str, patience.deal_winnable(game, seed).deal)]
        expected.append([solution | {"nodes": found.nodes}, winnable, winnable, str(patience.hint(state))])
    script = """const game = await load(given), found = [];
        for (const seed of [0, 1, 2]) {
          const session = game.start({ seed });
          const winnable = [game.start({ seed, winnable: true }), await game.start_winnable({ seed })];
          const solution = await session.solve({ node_limit: 300000 });
          found.push([solution, ...winnable.map((own) => own.save().cards), await session.hint()]);
        }
        console.log(JSON.stringify(found));"""
    assert json.loads(node(script, exported(game.deal(0)))) == expected
