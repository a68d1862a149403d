import * as v from "valibot";

/** One top-level key of `belay.toml`: what a file may say, and how the user's and the project's files combine. */
export interface Section<InFile, Resolved> {
  schema(): v.GenericSchema<unknown, InFile>;
  resolve(user: InFile | undefined, project: InFile | undefined, trust: Trust): Resolved;
}

export interface Trust {
  /** The user's file lets a project's file weaken the guards. */
  projectMayWeaken: boolean;
  /** Reports something in the project's file that was not applied. */
  ignore(key: string): void;
}

export function defineSection<InFile, Resolved>(section: Section<InFile, Resolved>): Section<InFile, Resolved> {
  return section;
}

export const positiveInteger = (): v.GenericSchema<unknown, number> => v.pipe(v.number(), v.integer(), v.minValue(1));
