export type Language = "typescript" | "tsx" | "javascript" | "python" | "go" | "rust" | "java";

export const LANGUAGE_NAMES = "TypeScript, JavaScript, Python, Go, Rust or Java";

const BY_EXTENSION: Record<string, Language> = {
  ".ts": "typescript",
  ".mts": "typescript",
  ".cts": "typescript",
  ".tsx": "tsx",
  ".js": "javascript",
  ".mjs": "javascript",
  ".cjs": "javascript",
  ".jsx": "javascript",
  ".py": "python",
  ".pyi": "python",
  ".go": "go",
  ".rs": "rust",
  ".java": "java",
};

/** `undefined` for a file that the map cannot read. */
export function languageOf(path: string): Language | undefined {
  return /[.-]min\.\w+$/.test(path) ? undefined : BY_EXTENSION[path.slice(path.lastIndexOf("."))];
}
