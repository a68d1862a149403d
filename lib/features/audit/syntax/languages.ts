/** The languages that the audit reads. TypeScript counts as JavaScript. */
export type ScriptLanguage = "javascript" | "python" | "shell";

export const JAVASCRIPT = /\.[cm]?[jt]s$/;

const LANGUAGES: { language: ScriptLanguage; name: RegExp; shebang: RegExp }[] = [
  { language: "javascript", name: JAVASCRIPT, shebang: /^#!.*\b(?:node|bun|deno|tsx)\b/ },
  { language: "python", name: /\.py$/, shebang: /^#!.*\b(?:python[\d.]*|uv run)\b/ },
  { language: "shell", name: /\.(?:ba|z)?sh$/, shebang: /^#!.*\b(?:ba|z|da)?sh\b/ },
];

export function languageOfName(file: string): ScriptLanguage | undefined {
  return LANGUAGES.find(({ name }) => name.test(file))?.language;
}

export function languageOfShebang(source: string): ScriptLanguage | undefined {
  return LANGUAGES.find(({ shebang }) => shebang.test(source))?.language;
}
