import { assertFalse, assertMatch } from "@std/assert";
import { thirdPartyLicences } from "../../../install/build/licences.ts";

Deno.test("the source bundles from the lock file, and each library in it has its licence", async () => {
  const text = await thirdPartyLicences({ frozen: true });
  // The last is only a dependency of another.
  for (const name of ["zod", "smol-toml", "@lezer/lr"]) {
    assertMatch(text, new RegExp(`^${name} [\\d.]+\\n=+\\n\\n[^=]*Copyright`, "m"));
  }
  assertMatch(text, /Copyright the Deno authors/);
  assertFalse(/^(?:fast-check|express) /m.test(text), "a library that is not bundled is listed");
});
