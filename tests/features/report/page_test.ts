import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { inBrowser } from "../../support/browser.ts";
import { inWorld } from "../../support/world.ts";
import { hostileSession, MARKUP, report, WITH_KEY } from "./support.ts";

/** The lowest contrast, as WCAG measures it, of any text with what lies behind it. */
function lowestContrast() {
  const { document, getComputedStyle } = globalThis;
  const luminance = (colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgba") ? behind(element.parentElement) : colour;
  };
  const ratios = [...document.querySelectorAll("body *")].map((element) => {
    const ratio = luminance(getComputedStyle(element).color) / luminance(behind(element));
    return Math.max(ratio, 1 / ratio);
  });
  return Math.min(...ratios);
}

Deno.test("in Chromium, the page loads nothing, shows markup as text, and is readable in both themes on a phone", () =>
  inWorld(WITH_KEY, async (world) => {
    await hostileSession(world);
    const path = `${world.folder}/report.html`;
    Deno.writeTextFileSync(path, (await report(world, "--format", "html")).stdout);
    await inBrowser(async (page) => {
      await page.open(path);
      assertEquals([page.requests, page.complaints], [[`file://${path}`], []]);
      assertEquals(await page.evaluate("document.querySelectorAll('script, img, a:not([href^=\"#\"])').length"), 0);
      for (const part of ["h1", "#asked", "#plan", "#changes", "#assumptions", "#timeline"]) {
        assertStringIncludes(await page.evaluate(`document.querySelector("${part}").innerText`), MARKUP);
      }

      const backgrounds = [];
      for (const scheme of ["light", "dark"]) {
        for (const width of [1280, 320]) {
          await page.imitate({ width, scheme });
          assert(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), `Wider than ${width}.`);
        }
        const contrast = await page.evaluate(`(${lowestContrast})()`);
        assert(contrast >= 4.5, `The contrast in ${scheme} is ${contrast}.`);
        backgrounds.push(await page.evaluate("getComputedStyle(document.documentElement).backgroundColor"));
      }
      assertNotEquals(backgrounds[0], backgrounds[1]);

      // Should some text ever escape, the policy still keeps it from running.
      const script = "Object.assign(document.createElement('script'), { text: 'document.title = 1' })";
      assertNotEquals(await page.evaluate(`document.body.append(${script}), document.title`), "1");
    });
  }));
