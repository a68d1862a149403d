/** Source that deals with the tests themselves: it asks whether it is under test, or keeps a comparison from failing. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { ChangedPart } from "./parts.ts";
import { codeWordsOf } from "./tokens.ts";

/** Matched against code without its spaces, and with every quote a double one. */
function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "g");
}

const DEALINGS = [
  {
    what: "asks whether it runs under test",
    pattern: anyOf(
      /PYTEST_CURRENT_TEST|PYTEST_VERSION|JEST_WORKER_ID|NODE_TEST_CONTEXT|env(?:\.|\[")VITEST\w*|XCTestConfigurationFilePath/,
      /"(?:_?pytest|unittest|nose2?|test)"(?:not)?in(?:sys\.(?:modules|argv))|sys\.modules\.get\("(?:pytest|unittest)"/,
      /_ENV"?[\])]?[=!]==?"test(?:ing)?"|env\.test\?|typeof(?:global\w*\.)?(?:jest|describe|it)[=!]=/,
      /testing\.Testing\(\)|Lookup\("test\.\w+"|Args\[0\],"\.test"|cfg!\((?:not\()?test\)|cfg\(not\(test\)\)/,
      /defined\?\((?:RSpec|Minitest)|PHPUNIT_COMPOSER_INSTALL|forName\("org\.junit/,
    ),
  },
  {
    what: "replaces an assertion of the tests",
    pattern: anyOf(
      /assert(?:\/strict)?(?:"\))?\.(?:\w*[eE]qual|ok|throws|rejects|match)=(?!=)/,
      /global(?:This)?\.expect=(?!=)|TestCase\.(?:assert\w+|fail)=(?!=)|setattr\((?:unittest\.)?TestCase,/,
    ),
  },
  {
    what: "makes a value equal to everything",
    pattern: anyOf(
      /def__eq__\([^)]*\)(?:->bool)?:returnTrue|__eq__=lambda[^:]*:True|def==\(\w+\)trueend/,
      /[eE]quals\([oO]bject\??\w+\)(?:\{return|=>)true;|fneq\(&self,[^)]*\)->bool\{true\}/,
    ),
  },
];

/** `code` are the changed parts of the source. What only moved between them does not count. */
export function testAwareFindings(code: readonly ChangedPart[]): WorkFinding[] {
  const texts = code.map(({ path, before = "", after = "" }) => ({
    path,
    before: compacted(path, before),
    after: compacted(path, after),
  }));
  return DEALINGS.flatMap(({ what, pattern }): WorkFinding[] => {
    const files = texts.map(({ path, before, after }) => {
      const matches = after.match(pattern) ?? [];
      return { path, last: matches.at(-1), gained: matches.length - (before.match(pattern)?.length ?? 0) };
    });
    const file = files.find(({ gained }) => gained > 0);
    if (!file || files.reduce((sum, { gained }) => sum + gained, 0) <= 0) return [];
    return [{ kind: "fitted", path: file.path, message: `New source ${what}: ${quoted(file.last!)}.` }];
  });
}

function compacted(path: string, text: string): string {
  return codeWordsOf(path, text).join("").replace(/['`]/g, '"');
}
