// The folder's files as the page knows them: what is on the disk, and what has been typed since.

import { get, post } from "./requests.js";

export const isScenarios = (name) => name.toLowerCase().endsWith(".feature");

class Folder {
  path = null;
  /** `{name, why}` for the files that look like rules or scenarios, but cannot be opened by their names. */
  misnamed = [];
  hasDeleted = false;
  #names = [];
  /** `{text, version}` by name, for the files that were opened. */
  #stored = new Map();
  /** The same for unsaved texts. Their `version` is the one that the typing began from. */
  #drafts = new Map();
  /** The names of the drafts that the server would not save, and of those that the browser had no room for. */
  #refused = new Set();
  #unkept = new Set();
  /** Counts the saves, so that a listing which one has overtaken is dropped. */
  #saves = 0;
  #isSaving = Promise.resolve();

  constructor() {
    // All tabs share the drafts, so that none overwrites another's.
    addEventListener("storage", () => this.#readDrafts());
    addEventListener("beforeunload", (event) => this.isStorageFull && event.preventDefault());
  }

  get names() {
    return [...new Set([...this.#names, ...this.#drafts.keys()])];
  }

  get unsaved() {
    return Object.fromEntries([...this.#drafts].map(([name, { text }]) => [name, text]));
  }

  /** Changes whenever a file comes or goes, or one that is open changes on the disk. */
  get savedState() {
    return JSON.stringify([this.#names, [...this.#stored].map(([, { version }]) => version)]);
  }

  /** Changes by typing too. */
  get state() {
    return this.savedState + JSON.stringify(this.unsaved);
  }

  /** The files with unsaved text that were also changed elsewhere. */
  get conflicts() {
    const isOvertaken = (name, { version }) => this.#stored.has(name) && this.#stored.get(name).version !== version;
    return [...this.#drafts].filter((each) => isOvertaken(...each)).map(([name]) => name);
  }

  /** The other files whose unsaved text could not be saved, such as write-protected ones. */
  get unsavable() {
    return [...this.#refused].filter((name) => this.isUnsaved(name) && !this.conflicts.includes(name));
  }

  get isStorageFull() {
    return this.#unkept.size > 0;
  }

  isUnsaved(name) {
    return this.#drafts.has(name);
  }

  /** Undefined until the file has been opened. */
  text(name) {
    return (this.#drafts.get(name) ?? this.#stored.get(name))?.text;
  }

  /** Why a file cannot be read as text, if it cannot. */
  faultsOf(name) {
    return this.#stored.get(name)?.faults;
  }

  type(name, text) {
    const stored = this.#stored.get(name);
    const version = (this.#drafts.get(name) ?? stored)?.version ?? "";
    this.#keep(name, text === stored?.text ? null : { text, version });
  }

  discard(name) {
    this.#keep(name, null);
  }

  /** Catch up with the disk, and open these files besides those that are open. */
  async refresh(...wanted) {
    await this.#isSaving;
    const saves = this.#saves;
    const open = new Set([...this.#stored.keys(), ...this.#drafts.keys(), ...wanted.filter(Boolean)]);
    const { folder, names, misnamed, versions, has_deleted: hasDeleted } = await get("files", { open: [...open] });
    if (saves !== this.#saves) return this.refresh(...wanted);
    this.#names = names;
    Object.assign(this, { misnamed, hasDeleted });
    if (folder !== this.path) {
      this.path = folder;
      this.#stored.clear();
      this.#readDrafts();
      return this.refresh(...wanted);
    }
    for (const name of open) {
      if (!versions[name]) this.#stored.delete(name);
      else if (versions[name] !== this.#stored.get(name)?.version) {
        const file = await get("file", { file: name }).catch((error) => {
          if (error.status !== 422) throw error;
          return { name, version: versions[name], faults: error.findings };
        });
        if (saves === this.#saves) this.#take(file);
      }
    }
  }

  /** Save all unsaved texts, or one file's. Saves take turns, as each builds on the version before it. */
  save(only) {
    const saving = this.#isSaving.then(async () => {
      const errors = [];
      // One file that cannot be saved must not hold up the others.
      for (const [name, draft] of [...this.#drafts].filter(([name]) => name === (only ?? name)))
        await this.#saveDraft(name, draft).catch(async (error) => {
          errors.push(error);
          if (error.status === 422) this.#refused.add(name);
          // So that all notices come at once, and none slips under the pointer a moment later.
          if (error.status === 409) await get("file", { file: name }).then((file) => this.#take(file), () => {});
        });
      if (errors.length) throw errors.find(({ status }) => status !== 409) ?? errors[0];
    });
    this.#isSaving = saving.catch(() => {});
    return saving;
  }

  async #saveDraft(name, draft) {
    this.#saves++;
    const file = await post("file", draft, { file: name });
    const { text } = this.#drafts.get(name) ?? draft;
    // Typing may have gone on meanwhile.
    this.#keep(name, text === draft.text ? null : { text, version: file.version });
    this.#take(file);
  }

  /** The unsaved text goes to a file of its own, whose name is returned. */
  async saveCopy(name) {
    const text = this.text(name);
    const copy = await post("copy", { text }, { file: name });
    this.#take(copy);
    if (this.isUnsaved(name) && this.text(name) !== text) this.type(copy.name, this.text(name));
    this.discard(name);
    return copy.name;
  }

  #take({ name, text, version, faults }) {
    this.#stored.set(name, { text, version, faults });
    if (!this.#names.includes(name)) this.#names.push(name);
    if (this.isUnsaved(name) && this.text(name) === text) this.discard(name);
  }

  get #prefix() {
    return `draft ${JSON.stringify(this.path)} `;
  }

  #keep(name, draft) {
    this.#refused.delete(name);
    this.#unkept.delete(name);
    if (!draft) {
      this.#drafts.delete(name);
      return localStorage.removeItem(this.#prefix + name);
    }
    this.#drafts.set(name, draft);
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify(draft));
    } catch {
      this.#unkept.add(name);
    }
  }

  #readDrafts() {
    if (this.isStorageFull) return;
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(this.#prefix));
    this.#drafts = new Map(own.sort().map(([key, draft]) => [key.slice(this.#prefix.length), JSON.parse(draft)]));
  }
}

export const folder = new Folder();
