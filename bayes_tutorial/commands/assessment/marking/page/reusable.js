// Each paragraph of a comment in a question can be used again there. marks.csv is their only store.

import { placesIn } from "./routes.js";

const MOST_OFFERED = 40;
const offeredIn = new Map();

export const paragraphs = (comment) =>
  comment
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);

/** The commonest first, but one that has been offered keeps its place, and so its key. */
export function reusableIn(exercise) {
  const uses = new Map();
  for (const text of placesIn(exercise).flatMap(({ cell }) => paragraphs(cell.mark.comment))) {
    uses.set(text, (uses.get(text) ?? 0) + 1);
  }
  const known = (offeredIn.get(exercise) ?? []).filter((text) => uses.has(text));
  const commonest = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a));
  const all = [...new Set([...known, ...commonest])];
  offeredIn.set(exercise, all);
  const half = MOST_OFFERED / 2;
  return all.length > MOST_OFFERED ? [...all.slice(0, half), ...all.slice(-half)] : all;
}

export function toggled(comment, text) {
  const present = paragraphs(comment);
  const others = present.filter((paragraph) => paragraph !== text);
  return (present.includes(text) ? others : [...present, text]).join("\n\n");
}
