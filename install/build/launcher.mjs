#!/usr/bin/env node
// The `belay` command of the npm package. It starts the executable in this platform's package.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

const require = createRequire(import.meta.url);
const { name, optionalDependencies } = require("../package.json");
const platform = `${process.platform}-${process.arch}`;
const platformPackage = `${name}-${platform}`;

function fail(message) {
  console.error(`belay: ${message}`);
  process.exit(1);
}

function findExecutable() {
  if (!optionalDependencies[platformPackage]) fail(`There is no release for ${platform}.`);
  try {
    return require.resolve(`${platformPackage}/belay`);
  } catch {
    fail(
      `The package ${platformPackage} is not installed. Install ${name} again with --include=optional. ` +
        "On Linux it needs glibc, which Alpine lacks.",
    );
  }
}

const executable = findExecutable();
const child = spawn(executable, process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`${executable} does not start: ${error.message}`));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
