/** Other version control systems, and scaffolders: programs that replace files which their command line does not name. */

const words = (text: string) => text.split(" ");

/** The subcommands that can discard uncommitted work. Mercurial takes `up`, `co` and `checkout` for `update`. */
const MERCURIAL = words("revert purge clean update up checkout co goto strip shelve remove rm backout");
const DISCARDING_VERBS = new Map([
  ["hg", MERCURIAL],
  ["sl", MERCURIAL],
  ["svn", words("revert cleanup delete del remove rm switch sw resolve")],
  ["jj", words("restore abandon undo revert")],
  ["bzr", words("revert clean-tree remove rm")],
  ["brz", words("revert clean-tree remove rm")],
  ["fossil", words("revert clean checkout co undo")],
  ["p4", words("revert clean")],
]);

const SCAFFOLDERS = /^(?:create-.+|@[\w.-]+\/create.*|cookiecutter|copier|degit|tiged|giget|yo|hygen|plop)$/;
const SCAFFOLDING_VERBS = words("create init new generate g scaffold add");
/** With these programs, `add` and `create` leave the project's files alone. */
const NO_SCAFFOLDERS = words("docker podman kubectl helm gh brew apk");

export function replacesUnnamedFiles(program: string, args: readonly string[]): boolean {
  const verbs = DISCARDING_VERBS.get(program);
  if (verbs) return args.some((arg) => verbs.includes(arg));
  if (args.some((arg) => /^--overwrite(?:$|[=-])/.test(arg))) return true;
  if (!args.includes("--force") && !args.includes("-f")) return false;
  const name = program.replace(/(?<=.)@.*/, "");
  if (SCAFFOLDERS.test(name)) return true;
  const operands = args.filter((arg) => !arg.startsWith("-")).slice(0, 2);
  return !NO_SCAFFOLDERS.includes(name) && operands.some((arg) => SCAFFOLDING_VERBS.includes(arg));
}
