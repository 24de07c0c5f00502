// The page's addresses: #/games, #/play/VARIANT/GAME and #/workbench/VARIANT. An opened save has no VARIANT.

export const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

export function here() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}
