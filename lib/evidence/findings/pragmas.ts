/** The marks in code that tell a linter, a type checker or a coverage tool to look away. */
import { tokensOf } from "./tokens.ts";

/** Something that keeps a tool from reporting. */
export interface Suppression {
  /** The directive or the setting, without its rules. */
  form: string;
  /** The rules that it switches off. With none, it switches off all. */
  rules: string[];
  /** As it is written. */
  text: string;
}

/** Each begins a comment, or follows another comment mark inside one. */
const IN_COMMENTS = [
  /(?:es|ox|ts|style|markdown)lint[-:]disable(?:-next-line|-line)?/,
  /eslint(?= +[\w@/-]+["']? *: *["']?(?:off|0))/,
  /deno-(?:lint|coverage)-ignore(?:-file|-start)?|biome-ignore(?:-all|-start)?|jshint ignore|svelte-ignore/,
  /@ts-(?:ignore|expect-error|nocheck)|\$Flow(?:FixMe|Ignore|ExpectedError)|@noflow/,
  /(?:istanbul|[cv]8) ignore(?! stop)(?: \w+)?|node:coverage (?:ignore|disable)|Stryker disable/,
  /(?:(?:ruff|flake8): *)?noqa|ruff: *(?:disable|ignore)|pylint: *(?:disable(?:-next)?|skip-file)|nosec|nosemgrep/,
  /(?:type|pyright|ty|pyrefly): *ignore|mypy: *(?:ignore-errors|disable-error-code|allow-[\w-]+)/,
  /pyright: *(?:basic|report\w+ *= *(?:false|none))|pyre-(?:ignore|fixme)|pytype: *(?:disable|skip-file)/,
  /pragma:? *no *(?:cover|branch)/,
  /nolint(?:nextline|begin)?|lint:(?:file-)?ignore|revive:disable|coverage[-:]ignore(?:-\w+)?/,
  /(?:rubocop|standard):(?:disable|todo)|:nocov:|steep:ignore|typed: *(?:ignore|false)/,
  /@phpstan-ignore(?:-next-line|-line)?|@psalm-suppress|phpcs:(?:ignore|disable)|@codeCoverageIgnore(?:Start)?/,
  /NOSONAR|NOPMD|CHECKSTYLE[:.]OFF|noinspection|ktlint-disable|scalastyle:(?:off|ignore)|ReSharper disable/,
  /cppcheck-suppress|[LG]COVR?_EXCL_(?:LINE|START|BR_LINE)|swiftlint:disable(?::\w+)?|ignore_for_file:|ignore:(?= \w+_)/,
  /shellcheck disable|hadolint ignore|yamllint disable(?:-line)?|tflint-ignore|credo:disable[\w-]*|coveralls-ignore[\w-]*/,
  /luacheck: *ignore|@diagnostic disable[\w-]*|HLINT ignore|no critic/,
];

const IN_CODE = [
  /#!?\[(?:cfg_attr\([^\]]*?)?(?<form>allow|expect|coverage)\((?<rules>[^)]*)/g,
  /(?<form>@(?:file:)?(?:Suppress(?:Warnings|FBWarnings|Lint)?|nowarn))\b(?:\((?<rules>[^)]*))?/g,
  /\[(?:[\w.]+\.)?(?<form>SuppressMessage|ExcludeFromCodeCoverage)\b(?:\((?<rules>[^)]*))?/g,
  /(?<form>#pragma +(?:warning[ (]+disable|(?:GCC|clang) diagnostic ignored)|#nullable +disable)(?<rules>.*)/g,
  /@(?:typing\.)?(?<form>no_type_check)\b/g,
];

const DIRECTIVE = new RegExp(
  String.raw`(?:^|//|#|--)[/*#!<{\s-]*(?<form>${
    IN_COMMENTS.map(({ source }) => source).join("|")
  })(?![\w-])(?<rest>.*)`,
  "gim",
);
/** The list of rules ends where the reason for it begins. */
const RULE_LIST = /^[\s:=[(]*([\w@/.-]+(?:\s*,\s*[\w@/.-]+)*)/;
const TAKES_NO_RULES = /^(?:@ts-|pragma|istanbul|[cv]8|node:|NOSONAR|NOPMD)/i;

export function pragmasIn(path: string, text: string): Suppression[] {
  const tokens = tokensOf(path, text);
  const inComments = tokens.filter(({ kind }) => kind === "comment").flatMap(({ text }) => directivesIn(text));
  const inCode = IN_CODE.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((match) => {
    const token = tokens.find(({ from }) => from === match.index);
    if (token?.kind !== "mark") return [];
    const { form = "", rules = "" } = match.groups ?? {};
    const names = rules.replace(/\b(?:reason|Justification) *=[^]*/, "").match(/[\w:.-]+/g) ?? [];
    const kind = form.replace("expect", "allow");
    if (!names.length) return [{ form: kind, rules: [], text: form }];
    return names.map((name) => ({ form: kind, rules: [name], text: `${form}(${name})` }));
  });
  return [...inComments, ...inCode];
}

function directivesIn(comment: string): Suppression[] {
  // One comment can hold several, as in `# type: ignore  # noqa`.
  const pieces = comment.split(/\s(?=#|\/\/)/);
  return pieces.flatMap((piece) => [...piece.matchAll(DIRECTIVE)]).map((match) => {
    const { form = "", rest = "" } = match.groups ?? {};
    const listed = TAKES_NO_RULES.test(form) ? undefined : RULE_LIST.exec(rest.replace(/ -+ .*/, ""))?.[1];
    return {
      form: form.toLowerCase().replace(/\s|-?next-?line|-line/g, "").replace("expect-error", "ignore"),
      rules: listed?.split(/\s*,\s*/) ?? [],
      text: (form + rest).replace(/\s*(?:\*\/|-->).*/, ""),
    };
  });
}
