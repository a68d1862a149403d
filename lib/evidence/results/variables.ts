/** Asks runners to name every test, in ways that no other program reads and that a command's own flags overrule. */
import { type Env, folderFrom } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import { shellIdentities } from "../../harness/shell_env.ts";

/** Unlike `-v` or `-r`, this neither counters the project's flags nor is refused by a pytest that does not know it. */
const PYTEST_FLAGS = "-o verbosity_test_cases=2";
/** Only `go test` takes these. With a count it runs the tests, where it would otherwise repeat a cached result. */
const GO_TEST_FLAGS = "-test.v=true -test.count=1";
/** The same, for a variable that a Makefile may hand to any `go` command. */
const GO_FLAGS = "-v";

/**
 * `node --test` hears from each test file over a pair of sockets. Where a sandbox refuses to say what kind of socket
 * that is, as Codex's does, Node throws the file's output away. Writing to it is allowed, so this does that instead.
 */
const NODE_PRELOAD = `
if (process.env.NODE_TEST_CONTEXT && require("worker_threads").isMainThread) {
  for (const [descriptor, stream] of [[1, process.stdout], [2, process.stderr]]) {
    if (stream.constructor.name !== "Writable") continue;
    const { writeFileSync } = require("fs");
    stream._write = (bytes, _encoding, done) => {
      writeFileSync(descriptor, bytes);
      done();
    };
  }
}
`;

export interface RunnerVariables {
  variables: Record<string, string>;
  /** The files that they name, which are to be removed after the run. */
  temporaryFiles: string[];
}

export function runnerVariables(env: Env): RunnerVariables {
  const variables: Record<string, string> = {
    PYTEST_ADDOPTS: `${PYTEST_FLAGS} ${env.get("PYTEST_ADDOPTS") ?? ""}`.trim(),
  };

  const goFlags = env.get("GOFLAGS");
  if (goFlags) variables.GOFLAGS = `${GO_FLAGS} ${goFlags}`;
  // Setting GOFLAGS would override a Makefile's `GOFLAGS ?= …`, so the flags go in a copy of Go's own settings.
  const goFile = goFlags ? undefined : writeTemporary("go", withTestFlags(goSettings(env)));
  if (goFile) variables.GOENV = goFile;

  const isSandboxed = shellIdentities(env).some(({ sandboxed }) => sandboxed);
  const preload = isSandboxed ? writeTemporary("node", NODE_PRELOAD, ".cjs") : undefined;
  if (preload) variables.NODE_OPTIONS = `--require ${JSON.stringify(preload)} ${env.get("NODE_OPTIONS") ?? ""}`.trim();
  return { variables, temporaryFiles: [goFile, preload].flatMap((path) => path ?? []) };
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
function writeTemporary(runner: string, text: string, suffix = ""): string | undefined {
  try {
    const path = Deno.makeTempFileSync({ prefix: `belay-${runner}-`, suffix });
    Deno.writeTextFileSync(path, text);
    return path;
  } catch {
    return undefined;
  }
}
