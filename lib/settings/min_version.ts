import * as z from "zod/mini";
import { VERSION } from "../base/version.ts";
import { salvage } from "./salvage.ts";
import { defineCustomSection } from "./section.ts";

const EXPECTED = `expected a version in quotes, such as "1.2.0"`;

const versionSchema = () => z.string(EXPECTED).check(z.regex(/^\s*(?:>=\s*)?v?\d+(?:\.\d+){0,2}\s*$/, EXPECTED));

/** The oldest Belay that understands the file. An older one may not know of a gate that the file relies on. */
export const minVersion = defineCustomSection({
  schema: versionSchema,
  read(value) {
    const { kept, faults } = salvage(versionSchema(), value);
    if (!kept || !isOlder(VERSION, kept)) return { kept, faults };
    const why = `the file needs Belay ${numbersOf(kept).join(".")} or later and this is ${VERSION}`;
    return { kept, faults: [{ path: [], why, effect: "no work is verified until the user upgrades Belay" }] };
  },
  resolve: (user, project) => project ?? user,
});

function isOlder(version: string, other: string): boolean {
  const own = numbersOf(version);
  const differences = numbersOf(other).map((number, index) => number - (own[index] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}

function numbersOf(version: string): number[] {
  return version.match(/\d+/g)?.map(Number) ?? [];
}
