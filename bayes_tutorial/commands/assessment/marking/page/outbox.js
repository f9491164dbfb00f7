// Changes that the command has not confirmed. The browser stores them, so they outlive the tab.

export class Outbox {
  #changes = new Map();
  #prefix;

  /** Takes over what an earlier tab of this course could not send. */
  constructor(course) {
    this.#prefix = `unsent ${course} `;
    for (const [key, stored] of Object.entries(localStorage)) {
      if (key.startsWith(this.#prefix)) this.#changes.set(key, JSON.parse(stored));
    }
  }

  get all() {
    return [...this.#changes.values()];
  }

  find(place) {
    return this.#changes.size ? this.#changes.get(this.#key(place)) : undefined;
  }

  add(change) {
    this.#store({ ...change, before: (this.find(change) ?? change).before });
  }

  confirm(sent) {
    const latest = this.find(sent);
    if (latest !== sent) return this.#store({ ...latest, before: sent.after });
    this.#changes.delete(this.#key(sent));
    localStorage.removeItem(this.#key(sent));
  }

  #store(change) {
    this.#changes.set(this.#key(change), change);
    localStorage.setItem(this.#key(change), JSON.stringify(change));
  }

  #key({ student, exercise }) {
    return this.#prefix + JSON.stringify([student, exercise]);
  }
}
