// How one text differs from another.

/** The one stretch of `old` to replace, from `from` up to `to`, and what to `insert` there. */
export function changeBetween(old, next) {
  const most = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === next[start]) start++;
  while (end < most - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: next.slice(start, next.length - end) };
}

export function linesOnlyIn(text, other) {
  const known = new Set(other.split("\n"));
  return text.split("\n").filter((line) => line.trim() && !known.has(line));
}
