/** `deno task release`: one archive for each platform, their checksums, and the script that installs from them. */
import { createHash } from "node:crypto";
import { join, resolve } from "@std/path/posix";
import { BelayError } from "../../lib/base/errors.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { VERSION } from "../../lib/base/version.ts";
import { build } from "../build.ts";
import { REPOSITORY } from "./tools.ts";
import { runScript } from "./task.ts";
import type { CompileOptions } from "./compile.ts";

/** `deno compile` targets, and the names by which `install.sh` knows them. */
const PLATFORMS: Record<string, string> = {
  "x86_64-unknown-linux-gnu": "linux-x64",
  "aarch64-unknown-linux-gnu": "linux-arm64",
  "x86_64-apple-darwin": "macos-x64",
  "aarch64-apple-darwin": "macos-arm64",
};

const USAGE = `Usage: deno task release [--local-trial] [--out <folder>] [--import-map <file>]

Writes the archives, SHA256SUMS and install.sh into dist/release.
--local-trial packs this platform only, on any runtime, for trying the installation. Never publish the result.`;

interface ReleaseOptions {
  out: string;
  localTrial: boolean;
  importMap?: string;
}

async function release({ out, localTrial, importMap }: ReleaseOptions): Promise<void> {
  if (!localTrial && Deno.env.get("BELAY_BUILD_RUNTIME") === "conda") {
    throw new BelayError(
      "BELAY_BUILD_RUNTIME=conda builds on an old Deno that gets no security fixes, so it cannot make a release.\n" +
        "Unset it, or add --local-trial for an archive to try on this machine.",
    );
  }
  if (!localTrial) {
    console.log("A release takes the current runtime. Where that cannot be had, there is --local-trial.");
  }
  Deno.mkdirSync(out, { recursive: true });
  // Should a platform fail, no checksums vouch for a mix of old and new archives.
  removeIfPresent(join(out, "SHA256SUMS"));
  let checksums = "";
  for (const target of localTrial ? [Deno.build.target] : Object.keys(PLATFORMS)) {
    const archive = await pack(target, out, { importMap, runtime: localTrial ? undefined : "current" });
    checksums += `${createHash("sha256").update(Deno.readFileSync(join(out, archive))).digest("hex")}  ${archive}\n`;
  }
  Deno.writeTextFileSync(join(out, "SHA256SUMS"), checksums);
  Deno.copyFileSync(join(REPOSITORY, "install/install.sh"), join(out, "install.sh"));
  console.log(
    `Wrote SHA256SUMS and install.sh in ${out}.${localTrial ? " This is a local trial: do not publish it." : ""}`,
  );
}

/** Builds for one platform, and gives the archive's name. The hooks stay hard links, so it holds one runtime. */
async function pack(target: string, out: string, options: CompileOptions): Promise<string> {
  if (!PLATFORMS[target]) throw new BelayError(`Belay has no release for ${target}.`);
  const name = `belay-${VERSION}-${PLATFORMS[target]}`;
  const staging = Deno.makeTempDirSync({ prefix: "belay-release-" });
  try {
    const runtime = await build({ ...options, target, out: join(staging, name) });
    Deno.copyFileSync(join(REPOSITORY, "LICENSE"), join(staging, name, "LICENSE"));
    const args = ["-czf", join(out, `${name}.tar.gz`), "-C", staging, name];
    // The variable keeps macOS's tar from adding `._` files.
    const { success } = await new Deno.Command("tar", { args, env: { COPYFILE_DISABLE: "1" } }).spawn().status;
    if (!success) throw new BelayError(`tar could not write ${name}.tar.gz in ${out}.`);
    console.log(`Packed ${name}.tar.gz, on the ${runtime} runtime.`);
    return `${name}.tar.gz`;
  } finally {
    removeIfPresent(staging);
  }
}

await runScript({ usage: USAGE, switches: ["local-trial"], options: ["out", "import-map"] }, async (flags) => {
  await release({
    out: resolve(flags.out as string | undefined ?? join(REPOSITORY, "dist/release")),
    localTrial: Boolean(flags["local-trial"]),
    importMap: flags["import-map"] as string | undefined,
  });
  return 0;
});
