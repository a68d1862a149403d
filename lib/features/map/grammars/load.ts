import type { Language } from "../languages.ts";
import type { Grammar } from "./grammar.ts";

const LOADERS: Record<Language, () => Promise<Grammar>> = {
  typescript: async () => (await import("./javascript.ts")).javascript("ts"),
  tsx: async () => (await import("./javascript.ts")).javascript("ts jsx"),
  javascript: async () => (await import("./javascript.ts")).javascript("jsx"),
  python: async () => (await import("./python.ts")).python,
  go: async () => (await import("./go.ts")).go,
  rust: async () => (await import("./rust.ts")).rust,
  java: async () => (await import("./java.ts")).java,
  cpp: async () => (await import("./cpp.ts")).cpp,
  php: async () => (await import("./php.ts")).php,
};

/** A parser's tables take time to load, so each waits for the first file that needs it. */
export function loadGrammar(language: Language): Promise<Grammar> {
  return LOADERS[language]();
}
