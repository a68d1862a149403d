import { byHarness, type Harness, HARNESSES } from "./harness.ts";

export type HarnessName = Harness["name"];

export const HARNESS_NAMES = Object.keys(HARNESSES) as HarnessName[];

export const HARNESS_TITLES: Record<HarnessName, string> = byHarness(({ title }) => title);

/** For a sentence: "Codex, Gemini CLI and Copilot CLI". */
export function titlesOf(names: HarnessName[]): string {
  return new Intl.ListFormat("en-GB").format(names.map((name) => HARNESS_TITLES[name]));
}

export function isHarnessName(name: unknown): name is HarnessName {
  return HARNESS_NAMES.includes(name as HarnessName);
}

/** The harness that a value of `COC_RUNTIME` names. Any other value is given back as it is. */
export function harnessFromRuntime(value: string | undefined): string | undefined {
  return HARNESS_NAMES.find((name) => HARNESSES[name].runtimeName === value) ?? value;
}
