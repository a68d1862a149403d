/** The licences of other people's code in the executables. */
import { join, resolve } from "@std/path/posix";
import { BelayError } from "../../lib/base/errors.ts";
import { entriesOf, removeIfPresent } from "../../lib/base/files.ts";
import { isInside, realPath } from "../../lib/base/folders.ts";
import { bundle, type CompileOptions, resolutionFlags } from "./compile.ts";
import { ENTRY, REPOSITORY, run } from "./tools.ts";

const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)\b/i;
const RULE = "=".repeat(80);

interface Library {
  name: string;
  version: string;
  localPath: string;
}

/** One text with the licence of the runtime, and of each library that has code in the bundles. */
export async function thirdPartyLicences(options: CompileOptions = {}): Promise<string> {
  const libraries = await bundledLibraries(options);
  const sections = [runtimeSection(), ...libraries.map(librarySection)];
  return `Belay's executables contain the software below.\n\n${sections.join("\n")}`;
}

/** The lock file also lists what only tests or unused modules import, so the source maps decide. */
async function bundledLibraries(options: CompileOptions): Promise<Library[]> {
  const sources = await bundledFiles(options);
  const graph = JSON.parse(await run(Deno.execPath(), ["info", "--json", ...resolutionFlags(options), ENTRY]));
  const isBundled = ({ localPath }: Library) => {
    const folder = realPath(localPath);
    return sources.some((source) => isInside(folder, source));
  };
  return Object.values<Library>(graph.npmPackages).filter(isBundled);
}

async function bundledFiles(options: CompileOptions): Promise<string[]> {
  const folder = realPath(Deno.makeTempDirSync({ prefix: "belay-sources-" }));
  try {
    await bundle(ENTRY, folder, options, ["--sourcemap=external"]);
    return entriesOf(folder).filter(({ name }) => name.endsWith(".map"))
      .flatMap(({ name }): string[] => JSON.parse(Deno.readTextFileSync(join(folder, name))).sources)
      .map((source) => realPath(resolve(folder, source)));
  } finally {
    removeIfPresent(folder);
  }
}

function librarySection({ name, version, localPath }: Library): string {
  const texts = entriesOf(localPath).filter((entry) => entry.isFile && LICENCE_FILE.test(entry.name))
    .map((entry) => Deno.readTextFileSync(join(localPath, entry.name)).trim());
  if (!texts.length) throw new BelayError(`${name} ${version} is bundled, and its package has no licence file.`);
  return section(`${name} ${version}`, texts.join("\n\n"));
}

/** Deno's runtime comes without a licence file. It is under the same licence as Belay. */
function runtimeSection(): string {
  const licence = Deno.readTextFileSync(join(REPOSITORY, "LICENSE")).trim()
    .replace(/^Copyright .*/m, "Copyright the Deno authors");
  const parts = "Deno itself contains V8 and Rust libraries, under the licences that its source names:\n" +
    "https://github.com/denoland/deno";
  return section("Deno and its standard library", `${licence}\n\n${parts}`);
}

function section(title: string, text: string): string {
  return `${RULE}\n${title}\n${RULE}\n\n${text}\n`;
}
