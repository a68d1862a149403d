import { pathToFileURL } from "node:url";
import { join } from "@std/path/posix";
import { BelayError } from "../../lib/base/errors.ts";
import { entriesOf } from "../../lib/base/files.ts";
import { REPOSITORY } from "./folders.ts";
import type { Scenario } from "./scenario.ts";

/** The rows of one scenario file. */
export interface Topic {
  name: string;
  scenarios: Scenario[];
}

const FOLDER = join(REPOSITORY, "matrix/scenarios");

/** The rows that `filter` picks: all those of the file of that name, or else those whose wording holds it. */
export async function loadTopics(filter = ""): Promise<Topic[]> {
  const names = entriesOf(FOLDER).flatMap(({ name }) => /^(.+)\.ts$/.exec(name)?.[1] ?? []).sort();
  if (names.includes(filter)) return [await loadTopic(filter)];
  const matches = ({ behaviour }: Scenario) => behaviour.toLowerCase().includes(filter.toLowerCase());
  const topics = (await Promise.all(names.map(loadTopic)))
    .map(({ name, scenarios }) => ({ name, scenarios: scenarios.filter(matches) }))
    .filter(({ scenarios }) => scenarios.length > 0);
  if (topics.length === 0) throw new BelayError(`No scenario matches "${filter}". The files are ${names.join(", ")}.`);
  return topics;
}

async function loadTopic(name: string): Promise<Topic> {
  const { scenarios } = await import(pathToFileURL(join(FOLDER, `${name}.ts`)).href);
  if (!Array.isArray(scenarios)) throw new BelayError(`matrix/scenarios/${name}.ts exports no list named scenarios.`);
  return { name, scenarios };
}
