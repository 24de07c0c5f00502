"""Any variant as a mini-game that pays gold. It knows no rule. Usage: python tavern.py [VARIANT] [SEED]"""

import sys

import pygame
from pygame import Rect, Vector2

import patience

WINDOW, BAR, MARGIN = (1000, 760), 64, 24
FELT, SLOT, INK, RED, GOLD, PAPER = "#1d6b4a", "#15533a", "#1d2128", "#c0202c", "#f2c14e", "#fffdf7"
FLIGHT, STAGGER = 0.25, 0.04  # seconds
GOLD_A_POINT, GOLD_FOR_A_WIN = 2, 100
# Suits are drawn in a square of 1, as circles (x, y, radius) and polygons, so that no font has to have them.
STEM = [(0.5, 0.5), (0.66, 1), (0.34, 1)]
SUITS = {
    "c": ([(0.5, 0.25, 0.24), (0.24, 0.6, 0.24), (0.76, 0.6, 0.24)], [STEM]),
    "d": ([], [[(0.5, 0), (0.9, 0.5), (0.5, 1), (0.1, 0.5)]]),
    "h": ([(0.27, 0.3, 0.27), (0.73, 0.3, 0.27)], [[(0.05, 0.46), (0.5, 0.3), (0.95, 0.46), (0.5, 1)]]),
    "s": ([(0.27, 0.6, 0.24), (0.73, 0.6, 0.24)], [[(0.09, 0.45), (0.5, 0), (0.91, 0.45), (0.5, 0.65)], STEM]),
}


class Tavern:
    def __init__(self, screen: pygame.Surface, state: patience.State) -> None:
        self.screen = screen
        self.session = patience.Session(state)
        self.view = self.session.view()
        self.selection = patience.Selection(state)
        self.clock = 0.0
        self.flights: dict[int, tuple[Vector2, float]] = {}  # where each moving card set off from, and when
        self.buttons: list[tuple[Rect, str, patience.Move | None]] = []
        # The view measures in cards, so one card's size in pixels is all the layout that we need.
        table, room = self.view["bounds"], Vector2(screen.size) - (2 * MARGIN, 2 * MARGIN + BAR)
        width = min(room.x / table["width"], room.y / table["height"] / 1.4, 110)
        self.card = Vector2(width, width * 1.4)
        self.corner = Vector2((screen.width - width * table["width"]) / 2, BAR + MARGIN)
        self.font, self.card_font = pygame.Font(None, 26), pygame.Font(None, int(width * 0.42))

    @property
    def gold(self) -> int:
        return max(0, self.view["score"]) * GOLD_A_POINT + (GOLD_FOR_A_WIN if self.view["status"] == "won" else 0)

    def pixels(self, x: float, y: float) -> Vector2:
        return self.corner + self.card.elementwise() * Vector2(x, y)

    def click(self, point: tuple[int, int]) -> None:
        for rect, _, move in self.buttons:
            if rect.collidepoint(point):
                self.show(self.session.play(move) if move else self.session.undo())
                return
        x, y = (point - self.corner).elementwise() / self.card
        self.selection = self.selection.click(patience.hit(self.view, x, y))
        if self.selection.move:
            self.show(self.session.play(self.selection.move))

    def show(self, events: list[patience.Event]) -> None:
        """Send off the cards that the events name, in order. The new view says where they land."""
        moved = dict.fromkeys(event.card for event in events if event.kind == "move" and event.card is not None)
        for number, index in enumerate(moved):
            self.flights[index] = self.position(self.view["cards"][index]), self.clock + number * STAGGER
        self.view, self.selection, self.buttons = self.session.view(), patience.Selection(self.session.state), []

    def position(self, card: patience.CardView) -> Vector2:
        end = self.pixels(card["x"], card["y"])
        start, since = self.flights.get(card["index"], (end, 0))
        return start.smoothstep(end, pygame.math.clamp((self.clock - since) / FLIGHT, 0, 1))

    def draw(self, seconds: float) -> None:
        self.clock += seconds
        self.flights = {index: flight for index, flight in self.flights.items() if self.clock < flight[1] + FLIGHT}
        self.screen.fill(FELT)
        for place in self.view["places"]:
            pygame.draw.rect(self.screen, SLOT, Rect(self.pixels(place["x"], place["y"]), self.card), border_radius=7)
        for card in sorted(self.view["cards"], key=lambda card: (card["index"] in self.flights, card["z"])):
            self.draw_card(card)
        for place in self.view["places"]:
            if place["id"] in self.selection.targets:
                pygame.draw.rect(self.screen, GOLD, Rect(self.pixels(place["x"], place["y"]), self.card), 3, 7)
        self.draw_bar()

    def draw_card(self, card: patience.CardView) -> None:
        rect, face = Rect(self.position(card), self.card), card["face"]
        chosen = card["index"] in self.selection.cards
        colour = GOLD if chosen else PAPER if card["free"] else "#cfd6cc" if face else "#27477f"
        pygame.draw.rect(self.screen, colour, rect, border_radius=7)
        pygame.draw.rect(self.screen, INK, rect, 1, 7)
        if not face:
            return
        ink, (circles, polygons), size = RED if face[1] in "dh" else INK, SUITS[face[1]], rect.width * 0.26
        rank = self.card_font.render(face[0].replace("T", "10"), True, ink)
        for top in (rect.top + 5, rect.bottom - size - 5):  # either edge may be all that shows
            self.screen.blit(rank, (rect.left + 6, top))
            at = Vector2(rect.right - size - 6, top)
            for x, y, radius in circles:
                pygame.draw.aacircle(self.screen, ink, at + Vector2(x, y) * size, radius * size)
            for points in polygons:
                pygame.draw.polygon(self.screen, ink, [at + Vector2(point) * size for point in points])

    def draw_bar(self) -> None:
        self.screen.fill(INK, (0, 0, self.screen.width, BAR))
        news = {"playing": "", "won": "You win! Close the window to collect.", "lost": "No luck this time."}
        self.write(f"{self.view['name']}    {self.gold} gold", GOLD, (MARGIN, 10))
        self.write(self.selection.reason or news[self.view["status"]], PAPER, (MARGIN, 36))
        offered: dict[str, patience.Move | None] = {"Undo": None} if self.view["can_undo"] else {}
        self.buttons, right = [], self.screen.width - MARGIN
        for label, move in (offered | {str(move): move for move in self.selection.choices}).items():
            rect = Rect(0, 14, self.font.size(label)[0] + 24, 36).move_to(right=right)
            pygame.draw.rect(self.screen, FELT, rect, border_radius=7)
            self.write(label, PAPER, (rect.left + 12, rect.top + 9))
            self.buttons.append((rect, label, move))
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


def main(variant: str = "triangle", seed: str | None = None) -> None:
    try:
        state = patience.load(variant).deal(int(seed) if seed else None)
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
