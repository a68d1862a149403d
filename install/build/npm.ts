/** The npm packages: one with each platform's executable, and a small one that starts the right one. */
import { dirname, join } from "@std/path/posix";
import config from "../../deno.json" with { type: "json" };
import { removeIfPresent } from "../../lib/base/files.ts";
import { VERSION } from "../../lib/base/version.ts";
import { type Platform, PLATFORMS } from "./platforms.ts";
import { SCHEMA_FILE } from "./schema.ts";
import { REPOSITORY, writeArchive } from "./tools.ts";

export interface PackageOptions {
  /** The folder to write to. */
  out: string;
  /** The web address of the repository. */
  repository?: string;
}

interface Manifest {
  name: string;
  [field: string]: unknown;
}

const packageOf = ({ os, cpu }: Platform) => `${config.name}-${os}-${cpu}`;

/** Packs the package that users name, and gives the file's name. */
export function packLauncher(options: PackageOptions): Promise<string> {
  const manifest = {
    name: config.name,
    description: "Hooks that keep a coding agent honest and its work safe",
    bin: { belay: "bin/belay.mjs" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(PLATFORMS.map((platform) => [packageOf(platform), VERSION])),
  };
  const files = {
    "bin/belay.mjs": join(REPOSITORY, "install/build/launcher.mjs"),
    "belay.schema.json": SCHEMA_FILE,
    "README.md": join(REPOSITORY, "README.md"),
    "LICENSE": join(REPOSITORY, "LICENSE"),
  };
  return pack(manifest, files, options);
}

/** Packs `belay` without the hooks' names, as npm takes no hard links. The installer makes them. */
export function packPlatform(platform: Platform, folder: string, options: PackageOptions): Promise<string> {
  const manifest = {
    name: packageOf(platform),
    description: `The executable of ${config.name} for ${platform.name}`,
    os: [platform.os],
    cpu: [platform.cpu],
    libc: platform.os === "linux" ? ["glibc"] : undefined,
    // Yarn would otherwise keep it in a zip file, from which nothing can be started.
    preferUnplugged: true,
  };
  const files = ["belay", "LICENSE", "THIRD-PARTY-LICENSES"].map((name) => [name, join(folder, name)]);
  return pack(manifest, Object.fromEntries(files), options);
}

/** `files` gives, for each name in the package, the file to copy. */
async function pack(manifest: Manifest, files: Record<string, string>, options: PackageOptions): Promise<string> {
  const archive = `${manifest.name.replace("@", "").replace("/", "-")}-${VERSION}.tgz`;
  const repository = options.repository && { type: "git", url: `git+${options.repository}.git` };
  const whole = { ...manifest, version: VERSION, license: config.license, repository };
  const staging = Deno.makeTempDirSync({ prefix: "belay-npm-" });
  try {
    for (const [name, source] of Object.entries(files)) {
      const copy = join(staging, "package", name);
      Deno.mkdirSync(dirname(copy), { recursive: true });
      Deno.copyFileSync(source, copy);
    }
    Deno.writeTextFileSync(join(staging, "package/package.json"), `${JSON.stringify(whole, null, 2)}\n`);
    // Files only, as `npm pack` writes no entry for a folder.
    const entries = ["package.json", ...Object.keys(files)].map((name) => `package/${name}`);
    await writeArchive(join(options.out, archive), staging, entries);
    return archive;
  } finally {
    removeIfPresent(staging);
  }
}
