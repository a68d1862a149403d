import type { Function as FunctionNode } from "unbash";
import { UNKNOWN } from "./unknown.ts";

/** A variable's elements: one for a plain variable, none for one that is known to be unset. */
export type Value = readonly string[];

/** State of the shell that is no variable, but is scoped like one. No variable can have these names. */
export const FOLDER = "<folder>";
export const FOLDER_STACK = "<stack>";
export const EXPORTED = "<exported>";
export const ARGUMENTS = "@";

/** The variables and functions of a shell. A fork holds only its own changes, so forking costs nothing. */
export class Scope {
  readonly #values = new Map<string, Value>();
  readonly #functions = new Map<string, FunctionNode>();

  /** A new shell has no `parent`, but may have been handed the functions of the one that started it. */
  constructor(private readonly parent?: Scope, private readonly lender: Scope | undefined = parent) {}

  /** `undefined` if the command has not set it. */
  get(name: string): Value | undefined {
    return this.#values.get(name) ?? this.parent?.get(name);
  }

  set(name: string, value: Value): void {
    this.#values.set(name, value);
  }

  get cwd(): string {
    return this.get(FOLDER)?.[0] ?? UNKNOWN;
  }

  enter(folder: string): void {
    this.set(FOLDER, [folder]);
    this.set("PWD", [folder]);
  }

  findFunction(name: string): FunctionNode | undefined {
    return this.#functions.get(name) ?? this.lender?.findFunction(name);
  }

  define(definition: FunctionNode): void {
    this.#functions.set(definition.name.value, definition);
  }

  fork(): Scope {
    return new Scope(this);
  }

  /** Goes on after exactly one of these forks has run. What they disagree on becomes unknown. */
  join(forks: Scope[]): void {
    const changes = new Map<string, Value[]>();
    for (const fork of forks) {
      for (const definition of fork.#functions.values()) this.define(definition);
      for (const [name, value] of fork.#values) {
        const values = changes.get(name) ?? [];
        values.push(value);
        changes.set(name, values);
      }
    }
    for (const [name, values] of changes) {
      if (values.length < forks.length) values.push(this.get(name) ?? [UNKNOWN]);
      const [first = []] = values;
      const agreed = values.every((value) => value.length === first.length && value.every((x, i) => x === first[i]));
      this.set(name, agreed || name === EXPORTED ? first : [UNKNOWN]);
    }
  }
}
