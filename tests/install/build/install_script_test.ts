import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { createHash } from "node:crypto";
import { join } from "@std/path/posix";
import { installScript } from "../../../install/build/release.ts";
import { VERSION } from "../../../lib/base/version.ts";
import { entriesOf, readText } from "../../../lib/base/files.ts";
import { REPOSITORY, writeFiles } from "../../support/scratch.ts";
import { inWorld, type World } from "../../support/world.ts";

const SCRIPT = join(REPOSITORY, "install/install.sh");
const PLATFORM = `${Deno.build.os === "darwin" ? "macos" : "linux"}-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
const NAME = `belay-9.9.9-${PLATFORM}`;
const ARCHIVE = `${NAME}.tar.gz`;

/** A release whose `belay` notes how it was called. The matrix installs from a real one. */
function withRelease(body: (world: World, release: string) => unknown) {
  return inWorld({}, async (world) => {
    const release = join(world.folder, "a release");
    world.env.TMPDIR = join(world.folder, "tmp");
    Deno.mkdirSync(world.env.TMPDIR);
    writeFiles(release, { [`${NAME}/belay`]: '#!/bin/sh\nprintf "%s|" "$@" > "$HOME/called"\n[ "$2" != --fail ]\n' });
    await world.run("tar", ["-czf", ARCHIVE, NAME], { cwd: release });
    const sum = createHash("sha256").update(Deno.readFileSync(join(release, ARCHIVE))).digest("hex");
    writeFiles(release, { SHA256SUMS: `${"0".repeat(64)}  belay-9.9.9-other-x64.tar.gz\n${sum}  ${ARCHIVE}\n` });
    await body(world, release);
    assertEquals(entriesOf(world.env.TMPDIR), []);
  });
}

async function serving(release: string, body: (url: string) => unknown) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = join(release, new URL(request.url).pathname.replace(`/releases/download/v${VERSION}`, ""));
    return Deno.readFile(path).then((bytes) => new Response(bytes), () => new Response(null, { status: 404 }));
  });
  try {
    await body(`http://127.0.0.1:${server.addr.port}/releases/download/v${VERSION}`);
  } finally {
    await server.shutdown();
  }
}

const called = (world: World) => readText(join(world.home, "called"));

async function assertInstalls(world: World, source: string, cwd?: string) {
  const { code, text } = await world.run("sh", [SCRIPT, source, "--harness", "a b"], { cwd });
  assertEquals(code, 0, text);
  assertEquals(called(world), "install|--harness|a b|");
  Deno.removeSync(join(world.home, "called"));
}

async function assertRefuses(world: World, source: string, cause: string) {
  const { code, stderr } = await world.run("sh", [SCRIPT, source]);
  assertEquals(code, 1);
  assertStringIncludes(stderr, cause);
  assertFalse(called(world));
}

Deno.test("install.sh installs from an archive or its folder, and passes flags on", () =>
  withRelease(async (world, release) => {
    for (const source of [join(release, ARCHIVE), release, `${release}/`, `file://${release}`]) {
      await assertInstalls(world, source);
    }
    await assertInstalls(world, ARCHIVE, release);
  }));

Deno.test("install.sh installs from the URL of a release or of an archive", () =>
  withRelease((world, release) =>
    serving(release, async (url) => {
      await assertInstalls(world, url);
      await assertInstalls(world, `${url}/${ARCHIVE}`);
      await assertRefuses(world, `${url}/missing`, `Cannot get ${url}/missing/SHA256SUMS`);
    })
  ));

Deno.test("install.sh works when piped into sh", () =>
  withRelease(async (world, release) => {
    await world.run("sh", ["-s", "--", release], { stdin: Deno.readFileSync(SCRIPT) });
    assertEquals(called(world), "install|");
  }));

Deno.test("install.sh reads checksums with CRLF line ends and binary marks", () =>
  withRelease(async (world, release) => {
    const sums = Deno.readTextFileSync(join(release, "SHA256SUMS"));
    writeFiles(release, { SHA256SUMS: sums.replaceAll("  ", " *").replaceAll("\n", "\r\n") });
    await assertInstalls(world, release);
  }));

Deno.test("install.sh runs nothing from an archive that was changed", () =>
  withRelease(async (world, release) => {
    Deno.writeTextFileSync(join(release, ARCHIVE), "\0", { append: true });
    await assertRefuses(world, release, `The checksum of ${ARCHIVE} differs`);
  }));

Deno.test("install.sh runs nothing from an archive that has no checksum", () =>
  withRelease(async (world, release) => {
    writeFiles(release, { SHA256SUMS: "" });
    await assertRefuses(world, join(release, ARCHIVE), `does not list ${ARCHIVE}`);
    await assertRefuses(world, release, `lists no archive for ${PLATFORM}`);
    Deno.removeSync(join(release, "SHA256SUMS"));
    await assertRefuses(world, join(release, ARCHIVE), "Cannot get");
  }));

Deno.test("install.sh fails when the installer does, and exits with 2 without a source", () =>
  withRelease(async (world, release) => {
    assertEquals((await world.run("sh", [SCRIPT, release, "--fail"])).code, 1);
    const { code, stderr } = await world.run("sh", [SCRIPT]);
    assertEquals(code, 2);
    assertStringIncludes(stderr, "Usage:");
  }));

Deno.test("a release's install.sh needs no source, when piped or beside its files", () =>
  withRelease((world, release) =>
    serving(release, async (url) => {
      const stdin = installScript(new URL(url).origin);
      await world.run("sh", ["-s", "--", "--trust"], { stdin });
      assertEquals(called(world), "install|--trust|");
      writeFiles(release, { "install.sh": installScript(undefined) });
      await world.run("sh", [join(release, "install.sh")]);
      assertEquals(called(world), "install|");
    })
  ));

/** Puts stand-ins for macOS's programs first on PATH. */
function imitate(world: World, programs: Record<string, string>) {
  for (const [name, body] of Object.entries(programs)) {
    writeFiles(world.folder, { [`bin/${name}`]: `#!/bin/sh\n${body}\n` });
  }
  world.env.PATH = `${world.folder}/bin:${world.env.PATH}`;
}

Deno.test("install.sh takes arm64 under Rosetta, and x64 on an Intel Mac", () =>
  withRelease(async (world, release) => {
    writeFiles(release, { SHA256SUMS: "" });
    imitate(world, { uname: '[ "$1" = -s ] && echo Darwin || echo x86_64', sysctl: "echo 1" });
    await assertRefuses(world, release, "lists no archive for macos-arm64");
    imitate(world, { sysctl: "exit 1" });
    await assertRefuses(world, release, "lists no archive for macos-x64");
  }));

Deno.test("install.sh names a quarantine, with a command that lifts it", () =>
  withRelease(async (world, folder) => {
    const release = `${folder}'s copy`;
    Deno.renameSync(folder, release);
    imitate(world, { xattr: '[ "$1" = -p ] && [ ! -e ~/lifted ] || { [ "$1" = -d ] && ls "$3" > ~/lifted; }' });
    await assertRefuses(world, release, "in quarantine");
    const { stderr } = await world.run("sh", [SCRIPT, release]);
    assertEquals((await world.run("sh", ["-c", stderr.match(/xattr -d .*/)![0]])).code, 0);
    await assertInstalls(world, release);
  }));
