// One student's work. A path names a box, as in [exercise, "parts", name] or [exercise, "text"].
// It sends "changed" after any change, "saved" after a try at saving, and "erased".
class Work extends EventTarget {
  entries = new Map();
  unsaved = new Set();

  static async open(student, shared) {
    const owner = `bayes-homework:${course.tag}:${student.id}`;
    const work = new Work(owner, await openStore(owner, shared));
    await work.catchUp();
    return work;
  }

  constructor(owner, store) {
    super();
    this.store = store;
    if (!store.lasts) return;
    this.otherTabs = new BroadcastChannel(owner);
    this.otherTabs.onmessage = ({ data }) => (data === "erased" ? this.send(data) : this.catchUp());
    // A phone freezes the tabs that are out of sight.
    addEventListener("focus", () => this.catchUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp());
  }

  send(name) {
    this.dispatchEvent(new Event(name));
  }

  get(path) {
    return this.entries.get(JSON.stringify(path))?.value;
  }

  changedAt(path) {
    return this.entries.get(JSON.stringify(path))?.changed ?? 0;
  }

  // Null removes a value, and leaves an entry that tells other tabs so.
  async set(path, value, when = Date.now()) {
    const key = JSON.stringify(path);
    const entry = { key, path, value, changed: Math.max(when, this.changedAt(path) + 1) };
    this.entries.set(key, entry);
    const saving = this.store.put(entry);
    this.send("changed");
    try {
      await saving;
      this.unsaved.delete(key);
      this.otherTabs?.postMessage("changed");
    } catch {
      this.unsaved.add(key);
    }
    this.send("saved");
  }

  async catchUp() {
    const stored = await this.store.entries().catch(() => []);
    const newer = stored.filter((entry) => entry.changed > this.changedAt(entry.path));
    for (const entry of newer) this.entries.set(entry.key, entry);
    if (newer.length) this.send("changed");
  }

  pictures(exercise) {
    const isOne = ({ path, value }) => value && path[0] === exercise && path[1] === "pictures";
    return [...this.entries.values()].filter(isOne).sort((a, b) => a.changed - b.changed);
  }

  addPicture(exercise, address) {
    const earlier = this.pictures(exercise);
    if (earlier.some(({ value }) => value === address)) return;
    const when = Math.max(Date.now(), (earlier.at(-1)?.changed ?? 0) + 1);
    this.set([exercise, "pictures", `${when}-${Math.random()}`], address, when);
  }

  get size() {
    return [...this.entries.values()].reduce((sum, { value }) => sum + (value?.length ?? 0), 0);
  }

  // Any change to an answer changes this.
  get version() {
    const answers = [...this.entries.values()].filter(({ path }) => path[0] !== null);
    return answers.reduce((sum, { changed }) => sum + BigInt(changed), 0n).toString();
  }

  get downloadedVersion() {
    return this.get([null, "downloaded"]);
  }

  get isDownloaded() {
    return this.version === (this.downloadedVersion ?? "0");
  }

  noteDownload() {
    this.set([null, "downloaded"], this.version);
  }

  async erase() {
    await this.store.erase().catch(console.warn);
    this.otherTabs?.postMessage("erased");
    this.send("erased");
  }
}
