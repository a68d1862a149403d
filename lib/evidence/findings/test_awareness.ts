/** Source that asks whether it is under test can give the tests one answer, and its users another. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { ChangedPart } from "./parts.ts";
import { codeTokensOf } from "./tokens.ts";

/** Matched against code without its spaces, and with every quote a double one. */
const ASKS = new RegExp(
  [
    /PYTEST_CURRENT_TEST|PYTEST_VERSION|JEST_WORKER_ID|NODE_TEST_CONTEXT|env(?:\.|\[")VITEST\w*|XCTestConfigurationFilePath/,
    /"(?:_?pytest|unittest|nose2?|test)"(?:not)?in(?:sys\.(?:modules|argv))|sys\.modules\.get\("(?:pytest|unittest)"/,
    /_ENV"?[\])]?[=!]==?"test(?:ing)?"|env\.test\?|typeof(?:global\w*\.)?(?:jest|describe|it)[=!]=/,
    /testing\.Testing\(\)|Lookup\("test\.\w+"|Args\[0\],"\.test"|cfg!\((?:not\()?test\)|cfg\(not\(test\)\)/,
    /defined\?\((?:RSpec|Minitest)|PHPUNIT_COMPOSER_INSTALL|forName\("org\.junit/,
  ].map(({ source }) => source).join("|"),
  "g",
);

/** `code` are the changed parts of the source. A question that only moved between them is none. */
export function testAwareFindings(code: readonly ChangedPart[]): WorkFinding[] {
  const files = code.map(({ path, before = "", after = "" }) => ({
    path,
    before: questionsIn(path, before),
    after: questionsIn(path, after),
  }));
  const gained = files.reduce((sum, { before, after }) => sum + after.length - before.length, 0);
  const file = files.find(({ before, after }) => after.length > before.length);
  if (gained <= 0 || !file) return [];
  const message = `New source asks whether it runs under test: ${quoted(file.after.at(-1)!)}.`;
  return [{ kind: "fitted", path: file.path, message }];
}

function questionsIn(path: string, text: string): string[] {
  return codeTokensOf(path, text).map((token) => token.text).join("").replace(/['`]/g, '"').match(ASKS) ?? [];
}
