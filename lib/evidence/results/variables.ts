/** Asks runners to name every test, in ways that no other program reads and that a command's own flags overrule. */
import { type Env, folderFrom } from "../../base/env.ts";
import { readText } from "../../base/files.ts";

/** Unlike `-v` or `-r`, this neither counters the project's flags nor is refused by a pytest that does not know it. */
const PYTEST_FLAGS = "-o verbosity_test_cases=2";
/** Only `go test` takes these. With a count it runs the tests, where it would otherwise repeat a cached result. */
const GO_TEST_FLAGS = "-test.v=true -test.count=1";
/** The same, for a variable that a Makefile may hand to any `go` command. */
const GO_FLAGS = "-v";

export interface RunnerVariables {
  variables: Record<string, string>;
  /** A file that they name, which is to be removed after the run. */
  temporaryFile?: string;
}

export function runnerVariables(env: Env): RunnerVariables {
  const pytest = { PYTEST_ADDOPTS: `${PYTEST_FLAGS} ${env.get("PYTEST_ADDOPTS") ?? ""}`.trim() };
  const goFlags = env.get("GOFLAGS");
  if (goFlags) return { variables: { ...pytest, GOFLAGS: `${GO_FLAGS} ${goFlags}` } };
  // Setting GOFLAGS would override a Makefile's `GOFLAGS ?= …`, so the flags go in a copy of Go's own settings.
  const temporaryFile = writeTemporary(withTestFlags(goSettings(env)));
  return temporaryFile ? { variables: { ...pytest, GOENV: temporaryFile }, temporaryFile } : { variables: pytest };
}

function goSettings(env: Env): string {
  const home = folderFrom(env, "HOME");
  const configFolder = Deno.build.os === "darwin"
    ? `${home}/Library/Application Support`
    : folderFrom(env, "XDG_CONFIG_HOME") ?? `${home}/.config`;
  const path = env.get("GOENV") || `${configFolder}/go/env`;
  return path === "off" ? "" : readText(path) ?? "";
}

/** Of two lines for one setting, Go takes the later. */
function withTestFlags(settings: string): string {
  const own = /^GOFLAGS=(.*)$/m.exec(settings)?.[1] ?? "";
  return `${settings}\nGOFLAGS=${GO_TEST_FLAGS} ${own}\n`;
}

/** A check still runs where there is no temporary folder to write in. */
function writeTemporary(text: string): string | undefined {
  try {
    const path = Deno.makeTempFileSync({ prefix: "belay-go-" });
    Deno.writeTextFileSync(path, text);
    return path;
  } catch {
    return undefined;
  }
}
