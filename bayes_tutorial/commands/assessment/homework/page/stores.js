// Where work is kept. Each box has an entry of its own, so that two tabs never undo each other.

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("bayes-tutorial-homework");
    request.onupgradeneeded = () => request.result.createObjectStore("work");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Lasts between visits, and has room for photos.
class BrowserStore {
  lasts = true;

  static async open(owner) {
    return new BrowserStore(owner, await connect());
  }

  constructor(owner, database) {
    Object.assign(this, { owner, database, range: IDBKeyRange.bound([owner], [owner, []]) });
  }

  // A phone may drop the connection while another app is in front, such as the camera.
  transact(mode, act) {
    return this.attempt(mode, act).catch(async () => {
      this.database = await connect();
      return this.attempt(mode, act);
    });
  }

  attempt(mode, act) {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction("work", mode);
      const request = act(transaction.objectStore("work"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      transaction.commit?.(); // at once, in case the page is closing
    });
  }

  entries() {
    return this.transact("readonly", (table) => table.getAll(this.range));
  }

  put(entry) {
    return this.transact("readwrite", (table) => table.put(entry, [this.owner, entry.key]));
  }

  erase() {
    return this.transact("readwrite", (table) => table.delete(this.range));
  }
}

// Survives a reload, and goes with the tab.
class TabStore {
  lasts = false;

  constructor(owner) {
    this.prefix = `${owner}\n`;
  }

  names() {
    return Object.keys(sessionStorage).filter((name) => name.startsWith(this.prefix));
  }

  async entries() {
    return this.names().map((name) => JSON.parse(sessionStorage.getItem(name)));
  }

  async put(entry) {
    sessionStorage.setItem(this.prefix + entry.key, JSON.stringify(entry));
  }

  async erase() {
    for (const name of this.names()) sessionStorage.removeItem(name);
  }
}

async function openStore(owner, shared) {
  return shared ? new TabStore(owner) : BrowserStore.open(owner).catch(() => new TabStore(owner));
}
