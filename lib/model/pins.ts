import { array, boolean, object, type Schema, table, text } from "../state/schema.ts";

export interface Check {
  name: string;
  command: string;
  /** The package scripts, tasks and recipes that the command runs, by where they are defined. */
  scripts: Record<string, string>;
}

/** What "the checks" meant when a session began. */
export interface Pins {
  checks: Check[];
  audit: boolean;
}

export const checkSchema = (): Schema<Check> => object({ name: text, command: text, scripts: table(text) });

export const pinsSchema = (): Schema<Pins> => object({ checks: array(checkSchema()), audit: boolean });
