/** Programs that run a command in a container or on another machine. */
import { relative } from "@std/path/posix";
import { isInside } from "../../base/folders.ts";
import { expandGlob } from "../interpreter/globs.ts";
import { escaped } from "../interpreter/pattern.ts";
import { SOME_NAMES, UNKNOWN } from "../interpreter/unknown.ts";
import { Options } from "../options.ts";
import { printStandIns } from "./printers.ts";
import type { Model, Process } from "./process.ts";

const ENGINE_VALUED = "H c l f p host context config log-level file project-name project-directory profile env-file";
const CONTAINER_VALUED = "e u w v p l m h env env-file user workdir volume volumes-from mount publish label memory " +
  "hostname name network net link entrypoint platform pull restart cpus gpus add-host cap-add device index detach-keys";
const KUBECTL_VALUED = "n c f namespace container filename context kubeconfig cluster user";
const SSH_VALUED = "B b c D E e F I i J L l m O o P p Q R S W w";

export const REMOTE_RUNNERS: Record<string, Model> = {
  "docker": engine,
  "docker-compose": engine,
  "podman": engine,
  "podman-compose": engine,
  "nerdctl": engine,
  "finch": engine,
  "kubectl": kubectl,
  "oc": kubectl,
  ansible(process) {
    const options = process.options({ valued: "a m i u e l f args module-name inventory user extra-vars limit" });
    const isCommand = /(?:^|\.)(?:command|shell|raw)$/.test(options.value("m module-name") ?? "command");
    if (isCommand && !options.has("C check")) process.elsewhere().spawnShell(options.value("a args") ?? "");
  },
  ssh(process) {
    // Options may stand on both sides of the host.
    const syntax = { valued: SSH_VALUED, ordered: true };
    const [, ...afterHost] = process.options(syntax).operands;
    const command = new Options(afterHost, syntax).operands;
    process.elsewhere().spawnShell(command.length ? command.join(" ") : process.input);
  },
};

function engine(process: Process): void {
  const syntax = { valued: ENGINE_VALUED, ordered: true };
  let words = process.options(syntax).operands;
  if (words[0] === "compose" || words[0] === "container") words = new Options(words.slice(1), syntax).operands;
  const [verb, ...args] = words;
  // What a listing names is no unknown value: it is volumes that exist.
  if (verb === "volume" && /^(?:ls|list)$/.test(args[0] ?? "")) return printStandIns(process, [SOME_NAMES]);
  if (verb !== "exec" && verb !== "run") return;

  const options = new Options(args, { valued: CONTAINER_VALUED, ordered: true });
  const settings = options.values("e env").map((setting) => setting.split("="));
  const env = new Map(settings.map(([name = "", ...value]) => [name, value.join("=")]));
  const [, ...command] = options.operands;
  const container = process.elsewhere();
  const cwd = options.value("w workdir") ?? UNKNOWN;
  container.spawn(command[0] === "--" ? command.slice(1) : command, { env, cwd });
  if (verb === "run") { for (const volume of options.values("v volume")) deleteThrough(volume, container, process); }
}

/** What a container deletes in a folder that is mounted from this machine, it deletes here. */
function deleteThrough(volume: string, container: Process, host: Process): void {
  const [source = "", target = "", flags = ""] = volume.split(":");
  if (!/^[./]/.test(source) || !target.startsWith("/") || flags.split(",").includes("ro")) return;
  for (const { path, recursive, moved } of container.frame.analysis.recorder.effects.deletes) {
    if (moved || !isInside(target, path)) continue;
    const pattern = `${escaped(source)}/${relative(target, path)}`.replace(/\/$/, "");
    for (const match of expandGlob(pattern, host.launch.cwd, host.frame)) host.delete(match, { recursive });
  }
}

function kubectl(process: Process): void {
  const options = process.options({ valued: KUBECTL_VALUED });
  const [verb = "", , ...command] = options.operands;
  if (/^(?:exec|run|debug|rsh)$/.test(verb)) process.elsewhere().spawn(options.afterDashes ?? command);
}
