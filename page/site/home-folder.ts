/**
 * Keeps the player's folder, which Python has in memory, in step with the browser's storage.
 *
 * What a request wrote is either saved or rolled back. A file's time is kept at zero between
 * requests, so that a write shows.
 */

import { type FileSystem, putFile } from "./python";
import { dropSnapshot } from "./snapshot";
import { RECORD, readFiles, type StoredFile, saveFiles } from "./stored-files";

/** Where the player's files are, in Python's file system. */
export const HOME = "/record";

/**
 * Why changes are not being stored, if they are not. They then stay in memory, and each request
 * tries again. "overtaken" means that another tab has saved since, so they never can be.
 */
export type Fault = "refused" | "full" | "overtaken" | null;

/** Files by name. Null is a deleted one. */
type Files = Map<string, Uint8Array | null>;

export class HomeFolder {
  fault: Fault = null;
  /** Each file as it is stored. One without bytes is a placeholder here. */
  #stored = new Map<string, StoredFile>();
  /** Files as the player has seen them confirmed, where storing failed. */
  #unsaved: Files = new Map();
  /** The archive may be large, so a file is read only once Python has asked for it. */
  #wanted = new Set([RECORD]);
  #FS;

  constructor(FS: FileSystem) {
    this.#FS = FS;
    FS.mkdirTree(HOME);
  }

  /** The version of the record that is stored. */
  get stamp() {
    return this.#stored.get(RECORD)?.stamp;
  }

  /** Whether `save` has anything to do. */
  get hasChanges() {
    return this.#unsaved.size + this.#written().length > 0;
  }

  /** Replace a placeholder by the stored file. */
  want(path: string) {
    const name = path.slice(HOME.length + 1);
    this.#wanted.add(name);
    return this.#bringIn((other) => other === name);
  }

  /** Take in what other tabs have stored, and return whether there was anything. */
  async refresh() {
    if (this.#unsaved.size > 0) return false;
    try {
      this.fault = null;
      return await this.#bringIn(() => true);
    } catch {
      this.fault = "refused";
      return false;
    }
  }

  /** Store what Python has written. If another tab came first, store nothing and return false. */
  async save() {
    const files = new Map(this.#unsaved);
    for (const name of this.#written()) {
      files.set(name, this.#exists(name) ? this.#FS.readFile(`${HOME}/${name}`) : null);
    }
    const fault = await this.#store(files);
    // Moves that the player has seen confirmed are never dropped.
    if (fault === "overtaken" && this.#unsaved.size === 0) return false;
    this.fault = fault;
    this.#unsaved = fault ? files : new Map();
    for (const [name, bytes] of files) if (bytes) this.#FS.utime(`${HOME}/${name}`, 0, 0);
    return true;
  }

  /** Undo what Python has written, and return whether there was anything. */
  rollBack() {
    const written = this.#written();
    for (const name of written) this.#restore(name);
    return written.length > 0;
  }

  async #store(files: Files): Promise<Fault> {
    const changes = [...files].map(([name, bytes]) => ({
      name,
      stamp: Math.random(),
      bytes,
      base: this.#stored.get(name),
    }));
    try {
      if (!(await saveFiles(changes))) return "overtaken";
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "QuotaExceededError")) return "refused";
      return (await dropSnapshot()) ? this.#store(files) : "full";
    }
    for (const { name, stamp, bytes } of changes) {
      if (bytes) this.#stored.set(name, { name, stamp, bytes });
      else this.#stored.delete(name);
    }
    return null;
  }

  async #bringIn(isChosen: (name: string) => boolean) {
    const isNew = ({ name, stamp }: StoredFile) => {
      const known = this.#stored.get(name);
      return isChosen(name) && (known?.stamp !== stamp || (this.#wanted.has(name) && !known.bytes));
    };
    const files = await readFiles((file) => isNew(file) && this.#wanted.has(file.name));
    const known = [...this.#stored.keys()].filter(isChosen);
    const gone = known.filter((name) => !files.some((file) => file.name === name));
    const changed = files.filter(isNew);
    for (const file of changed) this.#stored.set(file.name, file);
    for (const name of gone) this.#stored.delete(name);
    for (const name of [...gone, ...changed.map((file) => file.name)]) this.#restore(name);
    return changed.length + gone.length > 0;
  }

  /** Make a file what it was after the last request that was answered. */
  #restore(name: string) {
    const path = `${HOME}/${name}`;
    if (this.#confirmed().includes(name)) {
      putFile(this.#FS, path, (this.#unsaved.get(name) ?? this.#stored.get(name)?.bytes)?.slice());
      this.#FS.utime(path, 0, 0);
    } else if (this.#exists(name)) this.#FS.unlink(path);
  }

  /** Return the files that there were after the last request that was answered. */
  #confirmed() {
    const names = new Set([...this.#stored.keys(), ...this.#unsaved.keys()]);
    return [...names].filter((name) => this.#unsaved.get(name) !== null);
  }

  /** Return the files that Python has made, changed or deleted since. */
  #written() {
    const names: string[] = this.#FS.readdir(HOME);
    const changed = names.filter((name) => {
      const { mode, mtime } = this.#FS.stat(`${HOME}/${name}`);
      return this.#FS.isFile(mode) && mtime > 0;
    });
    return [...changed, ...this.#confirmed().filter((name) => !names.includes(name))];
  }

  #exists(name: string) {
    return this.#FS.analyzePath(`${HOME}/${name}`).exists;
  }
}
