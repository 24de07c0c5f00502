// The page's addresses: #/games, #/saga, #/play/VARIANT/GAME and #/workbench/VARIANT. An opened save has no
// VARIANT, and a game by the rules of a draft has /draft after it.

export const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

export function here() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}
