// What the browser keeps between visits. Where storage is forbidden or full, the page works without it.

const PREFIX = "patience:";

/** The `store` of what is for this tab alone. It outlasts a reload. */
export const THIS_TAB = "sessionStorage";

function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

export const recall = (key, store = "localStorage") => attempt(() => JSON.parse(window[store].getItem(PREFIX + key)), null);

/** Whether it could be kept. */
export function remember(key, value, store = "localStorage") {
  return attempt(() => {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  }, false);
}

export const forget = (key) => attempt(() => localStorage.removeItem(PREFIX + key));

export function keysStarting(start) {
  const keys = attempt(() => Object.keys(localStorage), []);
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}
