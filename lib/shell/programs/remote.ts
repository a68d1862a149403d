/** Programs that run a command in a container or on another machine. */
import { SOME_NAMES } from "../interpreter/unknown.ts";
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
  process.elsewhere().spawn(command[0] === "--" ? command.slice(1) : command, { env });
}

function kubectl(process: Process): void {
  const options = process.options({ valued: KUBECTL_VALUED });
  const [verb = "", , ...command] = options.operands;
  if (/^(?:exec|run|debug|rsh)$/.test(verb)) process.elsewhere().spawn(options.afterDashes ?? command);
}
