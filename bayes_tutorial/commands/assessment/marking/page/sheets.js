// Fetch what there is to read at a place, and remember the latest few.

import { call } from "./calls.js";
import { gradebook } from "./gradebook.js";

const MOST_KEPT = 6;
const kept = new Map();

export function sheetAt({ student, exercise }) {
  const key = JSON.stringify([student, exercise, gradebook.news.edition]);
  const sheet = kept.get(key) ?? call("sheet", { student, exercise });
  sheet.catch(() => kept.delete(key));
  kept.delete(key);
  kept.set(key, sheet);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return sheet;
}
