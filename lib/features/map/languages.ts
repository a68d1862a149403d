import { extname } from "@std/path/posix";

export type Language = "typescript" | "tsx" | "javascript" | "python" | "go" | "rust" | "java" | "cpp" | "php";

export const LANGUAGE_NAMES = "TypeScript, JavaScript, Python, Go, Rust, Java, C, C++ or PHP";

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
  ".c": "cpp",
  ".h": "cpp",
  ".cc": "cpp",
  ".cpp": "cpp",
  ".cxx": "cpp",
  ".hh": "cpp",
  ".hpp": "cpp",
  ".hxx": "cpp",
  ".php": "php",
};

/** Languages that the map has no grammar for, so that it can say what it left out. */
const UNREAD: Record<string, string> = {
  "C#": ".cs",
  "Razor": ".cshtml .razor",
  "F#": ".fs",
  "Visual Basic": ".vb",
  "Kotlin": ".kt .kts",
  "Scala": ".scala",
  "Groovy": ".groovy",
  "Clojure": ".clj .cljs .cljc",
  "Swift": ".swift",
  "Objective-C or MATLAB": ".m",
  "Objective-C++": ".mm",
  "Dart": ".dart",
  "Ruby": ".rb",
  "Perl": ".pl .pm",
  "Lua": ".lua",
  "R": ".r .R",
  "Julia": ".jl",
  "Elixir": ".ex .exs",
  "Erlang": ".erl",
  "Haskell": ".hs",
  "OCaml": ".ml .mli",
  "Elm": ".elm",
  "Zig": ".zig",
  "Nim": ".nim",
  "Fortran": ".f .f90 .F90",
  "CUDA": ".cu .cuh",
  "Solidity": ".sol",
  "GDScript": ".gd",
  "Vue": ".vue",
  "Svelte": ".svelte",
  "Astro": ".astro",
  "Shell": ".sh .bash .zsh",
  "PowerShell": ".ps1 .psm1",
  "SQL": ".sql",
  "Terraform": ".tf",
};

const UNREAD_BY_EXTENSION = new Map(
  Object.entries(UNREAD).flatMap(([name, extensions]) => extensions.split(" ").map((extension) => [extension, name])),
);

/** `undefined` for a file that the map cannot read. */
export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION[extname(path)];
}

/** The name of a source file's language, if the map cannot read it. */
export function unreadLanguageOf(path: string): string | undefined {
  return UNREAD_BY_EXTENSION.get(extname(path));
}
