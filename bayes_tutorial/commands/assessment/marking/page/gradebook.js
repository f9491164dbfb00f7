// The class's marks as this tab knows them. A change shows at once, and is sent behind it.

import { call } from "./calls.js";
import { Outbox } from "./outbox.js";

const POLL_MILLISECONDS = 1500;

/** A place is a `{student, exercise}`. The event "change" follows every change and exchange. */
class Gradebook extends EventTarget {
  rows = new Map();
  news = { version: 0, exercises: [], conflicts: [], waiting: 0, problem: "" };
  outbox = null;
  failure = null;
  #settled = [];
  #exchange = null;
  #timer;
  #isPaused = false;

  get unsent() {
    return this.outbox?.all ?? [];
  }

  exercise(id) {
    return this.news.exercises.find((exercise) => exercise.id === id);
  }

  cell(place) {
    const cell = this.rows.get(place.student)?.cells[place.exercise];
    if (!cell) return undefined;
    const mark = this.outbox.find(place)?.after ?? cell.mark;
    const awaits = cell.awaits && mark.points === null;
    return { ...cell, mark, awaits, points: mark.points ?? cell.automatic };
  }

  /** `ref` names the answer that the marker was looking at. */
  set({ student, exercise }, ref, after) {
    const before = this.cell({ student, exercise }).mark;
    this.outbox.add({ student, exercise, ref, before, after });
    this.#announce();
    this.sync();
  }

  settle({ student, exercise }) {
    this.#settled.push([student, exercise]);
    this.sync();
  }

  /** Resolves when all is sent, or can't be. */
  sync() {
    return (this.#exchange ??= this.#sendAll().finally(() => (this.#exchange = null)));
  }

  pause() {
    this.#isPaused = true;
    clearTimeout(this.#timer);
  }

  resume() {
    this.#isPaused = false;
    this.sync();
  }

  async #sendAll() {
    clearTimeout(this.#timer);
    do {
      await this.#sendOnce();
      this.#announce();
    } while (!this.failure && (this.unsent.length || this.#settled.length));
    if (!this.#isPaused) this.#timer = setTimeout(() => this.sync(), POLL_MILLISECONDS);
  }

  async #sendOnce() {
    const [changes, settled] = [this.unsent, [...this.#settled]];
    try {
      this.news = await call("sync", { since: this.news.version, changes, settled });
    } catch (failure) {
      this.failure = failure;
      return;
    }
    this.failure = null;
    this.outbox ??= new Outbox(this.news.course.tag);
    this.#settled.splice(0, settled.length);
    for (const change of changes) this.outbox.confirm(change);
    for (const row of this.news.rows) this.rows.set(row.id, row);
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const gradebook = new Gradebook();
