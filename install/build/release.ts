/** `deno task release`: each platform's archive and npm package, their checksums, and the script that installs them. */
import { createHash } from "node:crypto";
import { basename, join, resolve } from "@std/path/posix";
import { BelayError, UsageError } from "../../lib/base/errors.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { shellWord } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";
import { build } from "../build.ts";
import type { CompileOptions } from "./compile.ts";
import { thirdPartyLicences } from "./licences.ts";
import { type PackageOptions, packLauncher, packPlatform } from "./npm.ts";
import { type Platform, PLATFORMS } from "./platforms.ts";
import { SCHEMA_FILE } from "./schema.ts";
import { runScript } from "./task.ts";
import { REPOSITORY, run, writeArchive } from "./tools.ts";

const USAGE = `Usage: deno task release [--repository <url>] [--local-trial] [--out <folder>] [--import-map <file>]

Writes the archives, the npm packages, SHA256SUMS, install.sh and the settings' schema into dist/release.
--repository is the GitHub address at which the release will be published.
--local-trial packs this platform only, on any runtime, for trying the installation. Never publish the result.`;

interface ReleaseOptions extends PackageOptions {
  localTrial: boolean;
  importMap?: string;
}

async function release(options: ReleaseOptions): Promise<void> {
  const { out, localTrial, repository } = options;
  if (!localTrial) await assertPublishable(options);
  const platforms = PLATFORMS.filter(({ target }) => !localTrial || target === Deno.build.target);
  if (!platforms.length) throw new BelayError(`Belay has no release for ${Deno.build.target}.`);
  const licences = await thirdPartyLicences(libraries(options));

  Deno.mkdirSync(out, { recursive: true });
  // Should a platform fail, no checksums vouch for a mix of old and new archives.
  removeIfPresent(join(out, "SHA256SUMS"));
  const files = [await packLauncher(options)];
  for (const platform of platforms) files.push(...await pack(platform, licences, options));
  Deno.writeTextFileSync(join(out, "SHA256SUMS"), files.map((name) => checksumLine(out, name)).join(""));
  Deno.writeTextFileSync(join(out, "install.sh"), installScript(repository));
  Deno.copyFileSync(SCHEMA_FILE, join(out, basename(SCHEMA_FILE)));
  console.log(`Wrote the release in ${out}.${localTrial ? " This is a local trial: do not publish it." : ""}`);
}

/** The lock file decides every npm library. It lacks the packages on JSR, which their import map pins by version. */
function libraries({ importMap }: ReleaseOptions): CompileOptions {
  return { importMap, frozen: !importMap };
}

async function assertPublishable({ repository }: ReleaseOptions): Promise<void> {
  if (Deno.env.get("BELAY_BUILD_RUNTIME") === "conda") {
    throw new BelayError(
      "BELAY_BUILD_RUNTIME=conda builds on an old Deno that gets no security fixes, so it cannot make a release.\n" +
        "Unset it, or add --local-trial for an archive to try on this machine.",
    );
  }
  // `deno task` adds what the lock file lacks before this script starts.
  if (await run("git", ["-C", REPOSITORY, "status", "--porcelain", "deno.lock"])) {
    throw new BelayError(
      "deno.lock differs from the last commit. A release takes the versions that are locked there.",
    );
  }
  if (Deno.build.os !== "darwin") {
    throw new BelayError(
      "A release is made on macOS, as nothing else can sign the executables for Intel Macs.\n" +
        "Add --local-trial for an archive to try on this machine.",
    );
  }
  if (!repository) throw new UsageError(`A release needs --repository, so that install.sh knows it.\n${USAGE}`);
}

/** Builds for one platform, and gives the names of its two files. The archive's hooks are hard links to one runtime. */
async function pack(platform: Platform, licences: string, options: ReleaseOptions): Promise<string[]> {
  const name = `belay-${VERSION}-${platform.name}`;
  const archive = `${name}.tar.gz`;
  const staging = Deno.makeTempDirSync({ prefix: "belay-release-" });
  const folder = join(staging, name);
  try {
    const runtime = await build({
      out: folder,
      target: platform.target,
      runtime: options.localTrial ? undefined : "current",
      ...libraries(options),
      sign: platform.os === "darwin" && !options.localTrial,
    });
    Deno.copyFileSync(join(REPOSITORY, "LICENSE"), join(folder, "LICENSE"));
    Deno.writeTextFileSync(join(folder, "THIRD-PARTY-LICENSES"), licences);
    const [npmPackage] = await Promise.all([
      packPlatform(platform, folder, options),
      writeArchive(join(options.out, archive), staging, [name]),
    ]);
    console.log(`Packed ${archive} and ${npmPackage}, on the ${runtime} runtime.`);
    return [archive, npmPackage];
  } finally {
    removeIfPresent(staging);
  }
}

function checksumLine(folder: string, name: string): string {
  return `${createHash("sha256").update(Deno.readFileSync(join(folder, name))).digest("hex")}  ${name}\n`;
}

/** The script, with the address of this very release in it. */
export function installScript(repository: string | undefined): string {
  const script = Deno.readTextFileSync(join(REPOSITORY, "install/install.sh"));
  if (!repository) return script;
  const address = `${repository}/releases/download/v${VERSION}`;
  return script.replace(/^published_at=$/m, () => `published_at=${shellWord(address)}`);
}

if (import.meta.main) {
  const syntax = { usage: USAGE, switches: ["local-trial"], options: ["out", "import-map", "repository"] };
  await runScript(syntax, async (flags) => {
    await release({
      out: resolve(flags.out as string | undefined ?? join(REPOSITORY, "dist/release")),
      repository: (flags.repository as string | undefined)?.replace(/(?:\.git)?\/*$/, ""),
      localTrial: Boolean(flags["local-trial"]),
      importMap: flags["import-map"] as string | undefined,
    });
    return 0;
  });
}
