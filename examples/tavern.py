"""A level with a goal and two power-ups, which pays gold. It knows no rule, so any variant will do as well.

Usage: python tavern.py [VARIANT] [SEED]
"""

import sys
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Vector2

import patience

LEVEL = """
extends: powder-keg
name: The Cellar
win: {clear: [], remove: {A: 2, K: 2}, within: 30}
deal: {t4: As, t7: Kh, t11: Ad, t15: Kc}
"""
PRICES, MORE_MOVES = {"hammer": 30, "more-moves": 20}, 5  # each is sold once, and paid for out of the winnings
WINDOW, BAR, MARGIN = (1000, 760), 112, 24
FELT, SLOT, INK, RED, GOLD, PAPER = "#1d6b4a", "#15533a", "#1d2128", "#c0202c", "#f2c14e", "#fffdf7"
PURPLE = "#6a1fb5"
FLIGHT, STAGGER = 0.25, 0.04  # seconds
GOLD_A_CARD, GOLD_FOR_A_WIN = 2, 100
# Suits are drawn in a square of 1, as circles (x, y, radius) and polygons, so that no font has to have them.
STEM = [(0.5, 0.5), (0.66, 1), (0.34, 1)]
SUITS = {
    "c": ([(0.5, 0.25, 0.24), (0.24, 0.6, 0.24), (0.76, 0.6, 0.24)], [STEM]),
    "d": ([], [[(0.5, 0), (0.9, 0.5), (0.5, 1), (0.1, 0.5)]]),
    "h": ([(0.27, 0.3, 0.27), (0.73, 0.3, 0.27)], [[(0.05, 0.46), (0.5, 0.3), (0.95, 0.46), (0.5, 1)]]),
    "s": ([(0.27, 0.6, 0.24), (0.73, 0.6, 0.24)], [[(0.09, 0.45), (0.5, 0), (0.91, 0.45), (0.5, 0.65)], STEM]),
}
STAR = [(0.5, 0), (0.63, 0.33), (1, 0.35), (0.71, 0.6), (0.8, 0.95), (0.5, 0.75), (0.2, 0.95), (0.29, 0.6), (0, 0.35)]
SUITS["r"] = SUITS["b"] = ([], [[*STAR, (0.37, 0.33)]])  # the jokers
HAT = [(0.2, 0.8), (0, 0.3), (0.35, 0.5), (0.5, 0), (0.65, 0.5), (1, 0.3), (0.8, 0.8)]


class Tavern:
    def __init__(self, screen: pygame.Surface, state: patience.State) -> None:
        self.screen = screen
        self.session = patience.Session(state)
        self.view = self.session.view()
        self.selection = patience.Selection(state)
        self.clock = 0.0
        self.flights: dict[int, tuple[Vector2, float]] = {}  # where each moving card set off from, and when
        self.buttons: dict[str, tuple[Rect, Callable[[], None]]] = {}
        self.aiming = False  # the hammer is raised
        # The view measures in cards, so one card's size in pixels is all the layout that we need.
        table, room = self.view["bounds"], Vector2(screen.size) - (2 * MARGIN, 2 * MARGIN + BAR)
        width = min(room.x / table["width"], room.y / table["height"] / 1.4, 110)
        self.card = Vector2(width, width * 1.4)
        self.corner = Vector2((screen.width - width * table["width"]) / 2, BAR + MARGIN)
        self.font, self.card_font = pygame.Font(None, 26), pygame.Font(None, int(width * 0.42))

    @property
    def gold(self) -> int:
        won = GOLD_FOR_A_WIN if self.view["status"] == "won" else 0
        return max(0, len(self.session.state.removed) * GOLD_A_CARD + won - sum(PRICES[name] for name in self.bought))

    @property
    def bought(self) -> set[str]:
        """Read from the history, so that undo gives a power-up back."""
        return {move.name for move in self.session.history if move.name in PRICES}

    def offers(self) -> dict[str, Callable[[], None]]:
        offers: dict[str, Callable[[], None]] = {}
        if self.view["can_undo"]:
            offers["Undo"] = lambda: self.show(self.session.undo())
        if self.view["status"] != "won":  # a power-up can rescue a lost game
            if "hammer" not in self.bought:
                offers[f"Hammer ({PRICES['hammer']})"] = self.raise_hammer
            if "more-moves" not in self.bought and self.view["moves_left"] is not None:
                offers[f"+{MORE_MOVES} moves ({PRICES['more-moves']})"] = self.buy_moves
        return offers | {str(move): partial(self.play, move) for move in self.selection.choices}

    def raise_hammer(self) -> None:
        self.aiming, self.selection = not self.aiming, patience.Selection(self.session.state)

    def strike(self, target: patience.Hit | None) -> None:
        self.aiming = False
        if target and target.card is not None and self.view["cards"][target.card]["free"]:
            card = self.session.state.deal[target.card]
            self.show(self.session.intervene("hammer", lambda edit: edit.remove(card)))

    def buy_moves(self) -> None:
        self.show(self.session.intervene("more-moves", lambda edit: edit.add_moves(MORE_MOVES)))

    def play(self, move: patience.Move) -> None:
        self.show(self.session.play(move))

    def pixels(self, x: float, y: float) -> Vector2:
        return self.corner + self.card.elementwise() * Vector2(x, y)

    def click(self, point: tuple[int, int]) -> None:
        for rect, press in self.buttons.values():
            if rect.collidepoint(point):
                press()
                return
        x, y = (point - self.corner).elementwise() / self.card
        target = patience.hit(self.view, x, y)
        if self.aiming:
            self.strike(target)
            return
        self.selection = self.selection.click(target)
        if self.selection.move:
            self.play(self.selection.move)

    def show(self, events: list[patience.Event]) -> None:
        """Send off the cards that the events name, in order. The new view says where they land."""
        moved = dict.fromkeys(event.card for event in events if event.kind == "move" and event.card is not None)
        for number, index in enumerate(moved):
            self.flights[index] = self.position(self.view["cards"][index]), self.clock + number * STAGGER
        self.view, self.selection, self.buttons = self.session.view(), patience.Selection(self.session.state), {}
        self.aiming = False

    def position(self, card: patience.CardView) -> Vector2:
        end = self.pixels(card["x"], card["y"])
        start, since = self.flights.get(card["index"], (end, 0))
        return start.smoothstep(end, pygame.math.clamp((self.clock - since) / FLIGHT, 0, 1))

    def draw(self, seconds: float) -> None:
        self.clock += seconds
        self.flights = {index: flight for index, flight in self.flights.items() if self.clock < flight[1] + FLIGHT}
        self.screen.fill(FELT)
        places = [place for place in self.view["places"] if place["zone"] != "supply"]
        cards = [card for card in self.view["cards"] if card["place"] != "supply"]
        for place in places:
            self.lay(self.marked(self.blank(SLOT), place["marks"]), self.pixels(place["x"], place["y"]), place["angle"])
        on_top = {place["cards"][-1]: place["marks"] for place in places if place["cards"]}
        for card in sorted(cards, key=lambda card: (card["index"] in self.flights, card["z"])):
            tokens = [f"{name} {count}" for name, count in card["tokens"].items()]
            marks = tokens + card["marks"] + on_top.get(card["index"], [])
            self.lay(self.marked(self.picture(card), marks), self.position(card), card["angle"])
        for place in self.view["places"]:
            if place["id"] in self.selection.targets:
                self.lay(self.blank(GOLD, 3), self.pixels(place["x"], place["y"]), place["angle"])
        self.draw_bar()

    def blank(self, colour: str, border: int = 0) -> pygame.Surface:
        image = pygame.Surface(self.card, pygame.SRCALPHA)
        pygame.draw.rect(image, colour, image.get_rect(), border, 7)
        return image

    def marked(self, image: pygame.Surface, marks: list[str]) -> pygame.Surface:
        if marks:
            words = self.words(", ".join(marks), PAPER, 0.75)
            rect = words.get_rect(center=(self.card.x / 2, self.card.y * 0.38))
            pygame.draw.rect(image, PURPLE, image.get_rect(), 4, 7)
            pygame.draw.rect(image, PURPLE, rect.inflate(10, 4), border_radius=9)
            image.blit(words, rect)
        return image

    def lay(self, image: pygame.Surface, corner: Vector2, angle: float) -> None:
        turned = pygame.transform.rotozoom(image, -angle, 1) if angle else image
        self.screen.blit(turned, turned.get_rect(center=corner + self.card / 2))

    def picture(self, card: patience.CardView) -> pygame.Surface:
        face, chosen, labels = card["face"], card["index"] in self.selection.cards, self.view["labels"]
        lit = card["free"] or card["place"] == "discard"
        image = self.blank(GOLD if chosen else PAPER if lit else "#cfd6cc" if face else "#27477f")
        rect = image.get_rect()
        pygame.draw.rect(image, "#d19a26" if card["wild"] else INK, rect, 4 if card["wild"] else 1, 7)
        if not face:
            return image
        ink, (circles, polygons), size = RED if face[1] in "dhr" else INK, SUITS[face[1]], rect.width * 0.26
        rank = self.words(labels.get(face[0], {"T": "10", "X": "Joker"}.get(face[0], face[0])), ink, 0.55)
        # The top, the bottom or the left edge may be all that shows.
        right, bottom = rect.right - size - 6, rect.bottom - size - 5
        image.blits([(rank, (6, 5)), (rank, (right + size - rank.width, bottom))])
        for at in (Vector2(right, 5), Vector2(5, bottom)):
            for x, y, radius in circles:
                pygame.draw.aacircle(image, ink, at + Vector2(x, y) * size, radius * size)
            for points in polygons:
                pygame.draw.polygon(image, ink, [at + Vector2(point) * size for point in points])
        if face[0] == "X":
            hat = [rect.center + (Vector2(point) - (0.5, 0.4)) * 2 * size for point in HAT]
            pygame.draw.polygon(image, ink, hat)
            for tip in hat[1::2]:
                pygame.draw.aacircle(image, "#d19a26", tip, size / 6)
        elif face[1] in labels:
            suit = self.words(labels[face[1]], ink, 0.8)
            image.blit(suit, suit.get_rect(center=rect.center))
        return image

    def words(self, text: str, ink: str, widest: float) -> pygame.Surface:
        image = self.card_font.render(text, True, ink)
        scale = widest * self.card.x / max(1, image.width)
        return pygame.transform.smoothscale_by(image, scale) if scale < 1 else image

    def draw_bar(self) -> None:
        self.screen.fill(INK, (0, 0, self.screen.width, BAR))
        lost = f"You lost: {self.view['why_lost']}."
        news = {"playing": "", "won": "You win! Close the window to collect.", "lost": lost}[self.view["status"]]
        self.write(f"{self.view['name']}    {self.gold} gold", GOLD, (MARGIN, 18))
        left = self.view["moves_left"]
        counters = [f"{name} {value}" for name, value in self.view["counters"].items()]
        goal = [f"{part['text']} {part['done']}/{part['needed']}" for part in self.view["goal"]]
        standing = [f"Score {self.view['score']}", *goal, *([] if left is None else [f"moves left {left}"]), *counters]
        self.write("Smash any free card." if self.aiming else self.selection.reason or news, PAPER, (MARGIN, 56))
        self.write(",  ".join(standing), "#9cc7b2", (MARGIN, 84))
        self.buttons, right = {}, self.screen.width - MARGIN
        for label, press in self.offers().items():
            rect = Rect(0, 10, self.font.size(label)[0] + 24, 36).move_to(right=right)
            pygame.draw.rect(self.screen, FELT, rect, border_radius=7)
            self.write(label, PAPER, (rect.left + 12, rect.top + 9))
            self.buttons[label] = rect, press
            right = rect.left - 10

    def write(self, text: str, colour: str, at: tuple[int, int]) -> None:
        self.screen.blit(self.font.render(text, True, colour), at)

    def frame(self, seconds: float) -> bool:
        """Take the player's input and draw once. False means that they have left."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(event.pos)
        self.draw(seconds)
        pygame.display.flip()
        return True


def main(variant: str | None = None, seed: str | None = None) -> None:
    try:
        state = (patience.load(variant) if variant else patience.loads(LEVEL)).deal(int(seed) if seed else None)
    except (patience.PatienceError, ValueError) as error:
        sys.exit(str(error))
    pygame.init()
    pygame.display.set_caption("The Tavern")
    tavern, clock = Tavern(pygame.display.set_mode(WINDOW), state), pygame.Clock()
    while tavern.frame(clock.tick(60) / 1000):
        pass
    print(f"You leave with {tavern.gold} gold.")


if __name__ == "__main__":
    main(*sys.argv[1:3])
