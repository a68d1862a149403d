import { extname } from "@std/path/posix";

const SCRIPTS = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte";
const JVM = ".java .kt .scala .groovy";

/** The code that each ecosystem's checks run. C and its kin are left out, as any of them may build those. */
const ENDINGS: Record<string, string> = {
  deno: SCRIPTS,
  node: SCRIPTS,
  cargo: ".rs",
  go: ".go",
  python: ".py .pyi",
  maven: JVM,
  gradle: JVM,
  dotnet: ".cs .fs .vb",
  ruby: ".rb",
  php: ".php",
  elixir: ".ex .exs",
  swift: ".swift",
};

/** Whether the file is code of another ecosystem. A task runner and a declared check can run anything. */
export function isForeignCode(path: string, ecosystem = ""): boolean {
  const own = ENDINGS[ecosystem];
  const includesFile = (endings: string) => endings.split(" ").includes(extname(path));
  return own !== undefined && !includesFile(own) && Object.values(ENDINGS).some(includesFile);
}
