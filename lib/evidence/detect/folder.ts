import { join } from "@std/path/posix";
import { orNothing } from "../../base/disk.ts";
import { entriesOf, readText, statOf } from "../../base/files.ts";
import { once } from "../../base/once.ts";

/** A folder of a tree, as detection reads it. What cannot be read counts as absent. */
export class TreeFolder {
  readonly absolute: string;
  readonly entries = once(() => orNothing(() => entriesOf(this.absolute)) ?? []);

  /** `path` is from `root`, and empty for the top. */
  constructor(readonly root: string, readonly path = "", readonly parent?: TreeFolder) {
    this.absolute = join(root, path);
  }

  child(name: string): TreeFolder {
    return new TreeFolder(this.root, join(this.path, name), this);
  }

  /** Sorted. Links are not followed, as what they lead to is no part of the source. */
  subfolders(): TreeFolder[] {
    const names = this.entries().filter(({ isDirectory }) => isDirectory).map(({ name }) => name);
    return names.filter((name) => name !== ".git" && name !== "node_modules").sort().map((name) => this.child(name));
  }

  /** This folder and those above it in the tree, nearest first. */
  lineage(): TreeFolder[] {
    return [this, ...this.parent?.lineage() ?? []];
  }

  holds(other: TreeFolder): boolean {
    return other.lineage().some(({ path }) => path === this.path);
  }

  /** The way from here to a folder below. */
  pathTo(inner: TreeFolder): string {
    return inner.path.slice(this.path ? this.path.length + 1 : 0);
  }

  has(...names: string[]): boolean {
    return names.some((name) => orNothing(() => statOf(join(this.absolute, name))));
  }

  /** The sorted names of the entries that match. */
  named(pattern: RegExp): string[] {
    return this.entries().map(({ name }) => name).filter((name) => pattern.test(name)).sort();
  }

  /** The text of these files, without the lines that are `#` comments. */
  text(...names: string[]): string {
    const texts = names.map((name) => orNothing(() => readText(join(this.absolute, name))) ?? "");
    return texts.join("\n").replace(/^[ \t]*#.*/gm, "");
  }

  /** How to start the project's own copy of a build tool, if it has one. An archive can lose the executable bit. */
  wrapper(name: string): string | undefined {
    const info = orNothing(() => statOf(join(this.absolute, name)));
    if (!info) return undefined;
    return (info.mode ?? 0) & 0o100 ? `./${name}` : `sh ${name}`;
  }
}
