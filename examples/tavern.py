"""Any variant as a mini-game that pays gold. It knows no rule. Usage: python tavern.py [VARIANT] [SEED]"""

import sys

import pygame
from pygame import Rect, Vector2

import patience

WINDOW, BAR, MARGIN = (1000, 760), 88, 24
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
            self.lay(self.blank(SLOT), self.pixels(place["x"], place["y"]), place["angle"])
        for card in sorted(self.view["cards"], key=lambda card: (card["index"] in self.flights, card["z"])):
            self.lay(self.picture(card), self.position(card), card["angle"])
        for place in self.view["places"]:
            if place["id"] in self.selection.targets:
                self.lay(self.blank(GOLD, 3), self.pixels(place["x"], place["y"]), place["angle"])
        self.draw_bar()

    def blank(self, colour: str, border: int = 0) -> pygame.Surface:
        image = pygame.Surface(self.card, pygame.SRCALPHA)
        pygame.draw.rect(image, colour, image.get_rect(), border, 7)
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
        news = {"playing": "", "won": "You win! Close the window to collect.", "lost": "No luck this time."}
        self.write(f"{self.view['name']}    {self.gold} gold", GOLD, (MARGIN, 10))
        left = self.view["moves_left"]
        if left == 0:
            news["lost"] = "Out of moves."
        goal = [f"{part['text']} {part['done']}/{part['needed']}" for part in self.view["goal"]]
        standing = [f"Score {self.view['score']}", *goal, *([] if left is None else [f"moves left {left}"])]
        self.write(self.selection.reason or news[self.view["status"]], PAPER, (MARGIN, 36))
        self.write(",  ".join(standing), "#9cc7b2", (MARGIN, 62))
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
