/** What a build, an install or a program's next run makes again, as its name or place shows. */
import { basename } from "@std/path/posix";
import { infoOf, isThere } from "../base/disk.ts";
import { ancestors } from "../base/folders.ts";
import { names } from "../base/lists.ts";

/** Folders that nobody keeps work in, wherever they are. */
const TOOL_FOLDERS = names(`
  node_modules bower_components jspm_packages .pnpm-store .next .nuxt .output .svelte-kit .astro .angular .docusaurus
  .expo .vite .turbo .nx .swc .nyc_output .serverless .aws-sam cdk.out storybook-static playwright-report test-results
  __pycache__ __pypackages__ .venv venv site-packages .tox .nox .eggs .hypothesis .ipynb_checkpoints htmlcov
  CMakeFiles zig-out _build .build .stack-work dist-newstyle elm-stuff .dart_tool .terraform .cxx .kotlin
  DerivedData Pods Caches CachedData GPUCache`);
const TOOL_FOLDER_PATTERN = /^(?:\.[\w.-]*cache|.+\.egg-info|cmake-build-.+|bazel-.+|\.venv.+)$/;
const TOOL_FILES =
  /\.(?:py[co]|o|class|log(?:\.\d+)?|tsbuildinfo|pid|swp|tmp)$|^(?:\.DS_Store|Thumbs\.db|nohup\.out|\.zcompdump.*)$/;

/** Ordinary words, which mean build output only for what a project ignores. */
const OUTPUT_FOLDERS = names(`
  dist build out target bin obj coverage vendor deps gen generated __generated__ .generated _site site .gradle
  debug release Debug Release artifacts esm cjs .bundle .yarn .husky`);
const SCRATCH_FOLDERS = names("cache caches tmp temp .tmp .temp log logs");
/** Below these, people and programs choose the names, so that `uploads/site` is no built site. */
const DATA_FOLDERS = names("data uploads storage media backup backups");
const OUTPUT_FOLDER_PATTERN = /^(?:dist|build|coverage)[-_.]|[-_.](?:dist|build|cache)$/;
const OUTPUT_ENDINGS = names(`
  map d.ts min.js min.css a so dylib dll exe lib rlib wasm node jar war whl gem apk aab ipa vsix beam elc test
  out prof cover lcov gcda gcno profraw aux toc bbl blg fls fdb_latexmk synctex.gz orig rej lock lockb cache pb.go`);
const OUTPUT_FILES =
  /^(?:\.coverage.*|coverage\..+|lcov\.info|junit.*\.xml|(?:package|pnpm)-lock\.\w+|CMakeCache\.txt|compile_commands\.json|tags|core)$|-\d+\.\d+\.\d+\.tgz$|[._](?:gen|generated)\.\w+$/;
/** For the ending of a compiled file, the endings of the source that may lie beside it. */
const SOURCES: Record<string, string[]> = {
  js: ["ts", "tsx", "coffee"],
  css: ["scss", "sass", "less"],
  html: ["md", "Rmd", "qmd"],
  pdf: ["tex", "typ"],
  mo: ["po"],
};

/** Caches, downloads and installed tools, below the home folder. */
const IN_HOME = names(`
  .npm .yarn/berry .bun/install .node-gyp .nvm/versions .local/share/pnpm .local/share/virtualenvs .local/share/uv
  .local/share/mise .local/share/nvim/lazy .local/pipx .virtualenvs .pyenv/versions .rbenv/versions .asdf/installs
  .conda/pkgs .cargo/registry .cargo/git .rustup go/pkg go/bin .m2/repository .gradle/caches .gradle/daemon
  .gradle/wrapper .ivy2 .nuget/packages .gem/ruby .cocoapods .composer/cache .kube/cache .terraform.d/plugin-cache
  .vscode/extensions .vscode-server Library/Logs Library/pnpm tmp`);
const IN_SYSTEM = names("/dev /proc /sys /run /var/run /var/lock /var/cache /var/lib/apt/lists");

/** The first four bytes of an executable for Linux or macOS. */
const PROGRAM_MARKS = [0x7f454c46, 0xcffaedfe, 0xcafebabe];

/** `path` is relative, and ends in a slash if it is a folder. */
export function isToolOutput(path: string): boolean {
  const folders = path.split("/");
  const file = folders.pop()!;
  return TOOL_FILES.test(file) || folders.some((name) => TOOL_FOLDERS.has(name) || TOOL_FOLDER_PATTERN.test(name));
}

/** Whether a path that a project ignores is made again. It is relative, and ends in a slash if it is a folder. */
export function isBuildOutput(path: string): boolean {
  const folders = path.split("/");
  const file = folders.pop()!;
  if (isToolOutput(path) || folders.some((name) => SCRATCH_FOLDERS.has(name))) return true;
  if (DATA_FOLDERS.has(folders[0] ?? "")) return false;
  if (folders.some((name) => OUTPUT_FOLDERS.has(name) || OUTPUT_FOLDER_PATTERN.test(name))) return true;
  if (OUTPUT_FILES.test(file)) return true;
  const parts = file.split(".").slice(1);
  return OUTPUT_ENDINGS.has(parts.slice(-1).join(".")) || OUTPUT_ENDINGS.has(parts.slice(-2).join("."));
}

export function isKnownCache(path: string, home: string | undefined): boolean {
  const isInHome = home !== undefined && path.startsWith(`${home}/`);
  if (isInHome) return ancestors(path).some((folder) => IN_HOME.has(folder.slice(home.length + 1)));
  return ancestors(path).some((folder) => IN_SYSTEM.has(folder));
}

/** Whether the folder says of itself that it is a cache or a Python environment. */
export function isMarkedAsRebuilt(entries: string[]): boolean {
  return ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"].some((mark) => entries.includes(mark));
}

export function hasSourceBeside(file: string): boolean {
  const ending = basename(file).split(".").at(-1)!;
  const sources = Object.hasOwn(SOURCES, ending) ? SOURCES[ending]! : [];
  return sources.some((source) => isThere(file.slice(0, -ending.length) + source));
}

export function isCompiledProgram(file: string): boolean {
  if (((infoOf(file)?.mode ?? 0) & 0o111) === 0) return false;
  const start = new Uint8Array(4);
  try {
    const opened = Deno.openSync(file);
    opened.readSync(start);
    opened.close();
  } catch {
    // A file that cannot be read shows nothing.
  }
  return PROGRAM_MARKS.includes(new DataView(start.buffer).getUint32(0));
}
