// What the browser keeps between visits. Where storage is forbidden or full, the page works without it.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`patience:${key}`));
  } catch {
    return null;
  }
}

/** Whether it could be kept. */
export function remember(key, value) {
  try {
    localStorage.setItem(`patience:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
