/** The real test runners that Belay's tests use. One that is not on the PATH is installed into `.cache/runners`. */
import { join } from "@std/path/posix";
import { messageOf } from "../../lib/base/errors.ts";
import { statOf } from "../../lib/base/files.ts";
import { withLock } from "../../lib/lock.ts";
import { REPOSITORY } from "./scratch.ts";

const FOLDER = join(REPOSITORY, ".cache/runners");
const INSTALL_MS = 20 * 60_000;

function fromConda(name: string, spec: string) {
  const prefix = join(FOLDER, name);
  return {
    bin: join(prefix, "bin"),
    install: ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", spec],
  };
}

const FROM_NPM = {
  bin: join(FOLDER, "js/node_modules/.bin"),
  install: [
    ...["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", join(FOLDER, "js")],
    ...["jest@30.5.2", "mocha@12.0.3", "tape@5.11.0", "vitest@3.2.7"],
  ],
};

const RUNNERS = {
  go: fromConda("go", "go-nocgo"),
  pytest: fromConda("pytest", "pytest=9"),
  cargo: fromConda("rust", "rust"),
  jest: FROM_NPM,
  mocha: FROM_NPM,
  tape: FROM_NPM,
  vitest: FROM_NPM,
};

export type RunnerName = keyof typeof RUNNERS;

/** Puts the runners on this process's PATH. Call it before making a world, which copies the PATH. */
export async function requireRunners(...names: RunnerName[]) {
  for (const name of names) {
    const { bin } = RUNNERS[name];
    if (Deno.env.get("PATH")!.split(":").some((folder) => statOf(join(folder, name)))) continue;
    Deno.mkdirSync(FOLDER, { recursive: true });
    await withLock(join(FOLDER, "lock"), () => install(name), INSTALL_MS);
    Deno.env.set("PATH", `${Deno.env.get("PATH")}:${bin}`);
  }
}

async function install(name: RunnerName) {
  const { bin, install: [program, ...args] } = RUNNERS[name];
  if (statOf(join(bin, name))) return;
  console.error(`Installing ${name} for the tests, with ${program}.`);
  try {
    const { success, stderr } = await new Deno.Command(program!, { args }).output();
    if (!success) throw new Error(new TextDecoder().decode(stderr));
  } catch (cause) {
    throw new Error(`The tests need ${name}: put it on the PATH. ${program} could not install it: ${messageOf(cause)}`);
  }
}

// `deno task test` installs them all first. The tests that need none of the missing ones can still run.
if (import.meta.main) {
  for (const name of Object.keys(RUNNERS) as RunnerName[]) {
    await requireRunners(name).catch((error) => console.error(messageOf(error)));
  }
}
