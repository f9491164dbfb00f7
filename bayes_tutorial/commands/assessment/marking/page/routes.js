// Which answers there are, and which comes next.

import { byId } from "./elements.js";
import { gradebook } from "./gradebook.js";
import { words } from "./words.js";

/** Each student who can be marked in an exercise, with their cell. */
export function placesIn(exercise) {
  return [...gradebook.rows.values()]
    .map((row) => ({ student: row.id, exercise, row }))
    .map((place) => ({ ...place, cell: gradebook.cell(place) }))
    .filter(({ cell }) => cell);
}

export const needsALook = ({ cell }) =>
  cell.listed || cell.mark.points !== null || cell.mark.comment !== "";

export const exercisesInUse = () =>
  gradebook.news.exercises.filter(({ id, isExtra }) => !isExtra || placesIn(id).length);

/** The students in the list. A search looks through the whole class. */
export function listedAt(here) {
  const places = placesIn(here.exercise);
  const sought = byId("search").value.trim().toLowerCase();
  if (sought) return places.filter(({ row }) => words.who(row).toLowerCase().includes(sought));
  if (byId("everyone").checked || !places.some(({ cell }) => cell.listed)) return places;
  return places.filter((place) => needsALook(place) || place.student === here.student);
}

export function neighbour(here, step) {
  const places = listedAt(here);
  return places[places.findIndex(({ student }) => student === here.student) + step];
}

/** The rest of this question, then its start, then the other questions. Never `here` itself. */
export function nextUnmarked(here) {
  const exercises = gradebook.news.exercises.map(({ id }) => id);
  for (const exercise of startingAt(exercises, Math.max(0, exercises.indexOf(here?.exercise)))) {
    let places = placesIn(exercise);
    if (exercise === here?.exercise) {
      const position = places.findIndex(({ student }) => student === here.student);
      places = startingAt(places, position).slice(1);
    }
    const found = places.find(({ cell }) => cell.awaits);
    if (found) return found;
  }
  return undefined;
}

export function firstIn(exercise) {
  const places = placesIn(exercise);
  return places.find(({ cell }) => cell.awaits) ?? places.find(needsALook) ?? places[0];
}

const startingAt = (items, position) => [...items.slice(position), ...items.slice(0, position)];
