// What a player has done, kept in the browser. Each level has a record of its own, and no record is ever deleted.
//
// All pages at `file:` addresses share one storage, and a campaign may be moved, edited or exported again. So a record
// is keyed by the level's id and cards, and notes its `home`: the address of the page that wrote it.

/** @typedef {{ id: string, deal: string }} Mark */
/** `aside` holds the saves that did not fit when they were last tried.
 * @typedef {Mark & { home: string, played: number, stars: number, save: unknown, aside: unknown[] }} Kept */

const PREFIX = "patience-page:1:";

/** @param {Mark} mark */
const keyOf = ({ id, deal }) => `${PREFIX}${deal}:${id}`;

/** @param {Mark} mark @returns {Kept} */
const blank = ({ id, deal }) => ({ id, deal, home: "", played: 0, stars: 0, save: null, aside: [] });

/** @param {string | null} text @returns {Kept | null} */
function parsed(text) {
  try {
    const kept = JSON.parse(text ?? "");
    return [0, 1, 2, 3].includes(kept.stars) && Array.isArray(kept.aside) ? kept : null;
  } catch {
    return null;
  }
}

export class Progress {
  /** Whether the browser has refused to keep something. */
  refused = false;
  /** Whether a record could not be read. */
  damaged = false;

  /** @param {Mark[]} marks */
  constructor(marks) {
    /** By level. */
    this.records = marks.map(blank);
    try {
      this.#read(marks);
    } catch {
      this.refused = true;
    }
  }

  /** @param {Mark[]} marks */
  #read(marks) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const all = keys.flatMap((key) => parsed(localStorage.getItem(key)) ?? []);
    all.sort((one, other) => other.played - one.played);
    const own = marks.map((mark) => all.find((kept) => keyOf(kept) === keyOf(mark)));
    const homes = [location.pathname, ...own.map((kept) => kept?.home)];
    // A record serves one level, though a copy of that level has the same cards.
    const spare = new Set(all.filter((kept) => homes.includes(kept.home) && !own.includes(kept)));
    this.records = marks.map((mark, number) => {
      const renamed = [...spare].find((kept) => mark.deal && kept.deal === mark.deal);
      const edited = [...spare].find((kept) => kept.id === mark.id && !marks.some(({ deal }) => deal === kept.deal));
      const found = own[number] ?? renamed ?? edited ?? blank(mark);
      spare.delete(found);
      return { ...found, ...mark };
    });
    for (const key of marks.map(keyOf).filter((key, number) => keys.includes(key) && !own[number])) {
      this.damaged = true;
      localStorage.setItem(`damaged:${Date.now()}:${key}`, localStorage.getItem(key) ?? "");
    }
    for (const kept of this.records.filter((kept) => kept.played)) this.#write(kept);
  }

  /** @param {Kept} kept */
  #write(kept) {
    kept.home = location.pathname;
    try {
      localStorage.setItem(keyOf(kept), JSON.stringify(kept));
    } catch {
      this.refused = true;
    }
  }

  /** The level's record, with what another tab may have added to it. @param {number} number */
  of(number) {
    const own = this.records[number];
    try {
      const stored = parsed(localStorage.getItem(keyOf(own)));
      if (stored && stored.played > own.played)
        Object.assign(own, stored, { stars: Math.max(own.stars, stored.stars) });
    } catch {
      this.refused = true;
    }
    return own;
  }

  /** @param {number} number @param {Partial<Kept>} news */
  keep(number, news) {
    const own = this.of(number);
    const stars = Math.max(own.stars, news.stars ?? 0);
    this.#write(Object.assign(own, news, { stars, played: Date.now() }));
  }
}
