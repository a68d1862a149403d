import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "@std/path/posix";
import { lstatOf } from "../../lib/base/files.ts";
import { REPOSITORY } from "../support/scratch.ts";

const proseOf = (path: string) => Deno.readTextFileSync(join(REPOSITORY, path)).replace(/^```[^]*?^```/gm, "");

/** As GitHub makes them from the headings. */
function anchorsOf(path: string): string[] {
  const headings = proseOf(path).match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

function leadsSomewhere(page: string, link: string): boolean {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  if (!lstatOf(join(REPOSITORY, target))) return false;
  return !anchor || anchorsOf(target).includes(anchor);
}

Deno.test("every link within the manual leads to a page and a heading that exist", () => {
  const docs = [...Deno.readDirSync(join(REPOSITORY, "docs"))].map(({ name }) => `docs/${name}`);
  const pages = ["README.md", ...docs.filter((path) => path.endsWith(".md"))];
  const links = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link = ""]) => ({ page, link }))
  );
  assert(links.length > 0);
  assertEquals(links.filter(({ page, link }) => !leadsSomewhere(page, link)), []);
});
