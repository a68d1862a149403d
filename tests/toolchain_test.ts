import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { REPOSITORY } from "./support/scratch.ts";

const read = (name: string) => Deno.readTextFileSync(`${REPOSITORY}/${name}`);

Deno.test("the JSR import map differs from deno.json in the @std packages alone", () => {
  const [local, jsr] = ["deno.json", "install/jsr.json"].map((name) => JSON.parse(read(name)).imports);
  assertEquals(Object.keys(jsr).filter((name) => !name.endsWith("/")), Object.keys(local));
  for (const [name, target] of Object.entries<string>(jsr)) {
    if (name.startsWith("@std/")) assertMatch(target, /^jsr:@std\/\w+@\d/);
    else {assertEquals(
        name.endsWith("/") ? target.replace(/^npm:\/(.*)\/$/, "npm:$1") : target,
        local[name.replace(/\/$/, "")],
      );}
  }
});

Deno.test("the lock file holds no download address", () => {
  assertNotMatch(read("deno.lock"), /https?:\/\//);
});
