/** A file that holds both source and something that checks it, taken apart. */
export interface Halves {
  role: "test" | "configuration";
  /** Each half as text that is fit to compare, though not to run. */
  source: { before: string; after: string };
  checking: { before: string; after: string };
  /** The whole file, with one half as it is now and the other as it was. */
  withOldChecking: string;
  withOldSource: string;
  /** A new test belongs to source that is new too, so `withOldSource` has no place for it. */
  isInseparable: boolean;
}
