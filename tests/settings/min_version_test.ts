import { assertEquals, assertStringIncludes } from "@std/assert";
import { VERSION } from "../../lib/base/version.ts";
import { resolveSettings } from "../../lib/settings/resolve.ts";

const [major, minor, patch] = VERSION.split(".").map(Number);
const read = (value: string) =>
  resolveSettings({ project: { path: "belay.toml", text: `min_version = ${value}\n[workflow]\naudit = false\n` } });

Deno.test("a file that needs this Belay or an older one has no problem", () => {
  for (const version of [VERSION, `v${VERSION}`, `>= ${VERSION}`, `${major}.${minor}`, "0", "0.0.99"]) {
    assertEquals(read(`"${version}"`).problems, [], version);
  }
});

Deno.test("a file that needs a later Belay names both versions, applies, and lets no work be verified", () => {
  for (const version of [`${major}.${minor}.${patch + 1}`, `${major}.${minor + 10}`, `${major + 1}`]) {
    const { problems, checkProblems, workflow } = read(`"${version}"`);
    assertStringIncludes(problems[0], `needs Belay ${version} or later and this is ${VERSION}`);
    assertEquals([checkProblems, workflow.audit], [problems, false]);
  }
});

Deno.test("a value that is no version is named", () => {
  for (const value of ["0.2", '"latest"', '""']) {
    assertStringIncludes(read(value).checkProblems[0], "min_version: expected a version in quotes");
  }
});
