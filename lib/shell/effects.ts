/** What a tool call would do, in the same terms for every harness and tool. All paths are absolute. */
export interface Effects {
  writes: Write[];
  deletes: Delete[];
  /** Files whose content is read by a redirection or by a known reader such as `cat`. */
  reads: string[];
  /** Folders that `mkdir` makes. They hold no bytes, so they are no writes. */
  folders: string[];
  runs: Run[];
  /** Programs run in a container or on another machine. What they do to files there is not listed. */
  remoteRuns: Run[];
  /** Source text handed to an interpreter, as with `python -c`. */
  scripts: InlineScript[];
  /** Files may be destroyed at a place that could not be resolved, or by a program known to destroy files. */
  mayDestroy: boolean;
  /** Why a patch in the call is malformed. */
  patchProblems: string[];
  /** Where the shell text, or a script inside it, could not be read. What follows such a place may be missing here. */
  syntaxErrors: string[];
}

export interface Write {
  /** Where the bytes land, with links resolved. Files that only a pattern names keep it, as in `/app/*.md`. */
  path: string;
  /** The text that the write adds, where the call spells it out. */
  added?: string;
  /** Files with unknown names may land anywhere below `path`, as when an archive is unpacked there. */
  tree?: true;
  /** Where those files come from, if they overwrite the ones that are there. */
  from?: TreeSource;
  /** A shell command throws away what the file holds. `false` if it has copied that first; absent for an edit or append. */
  replaces?: boolean;
  /** Where that copy is. */
  keptAt?: string;
  search?: PickedFiles;
}

export interface TreeSource {
  kind: "folder" | "tar" | "zip";
  path: string;
  /** How many folders are cut from the start of each name. */
  strips?: number;
  /** Which of the names are taken, if not all are. */
  takes?(name: string): boolean;
}

export interface Delete {
  /** The entry that goes, with the links above it resolved. */
  path: string;
  /** Everything below `path` goes too. Emptying a folder counts as deleting it. */
  recursive: boolean;
  moved: boolean;
  /** Whether the content is still somewhere afterwards, as in a copy or the trash. If absent, what is moved is. */
  survives?: boolean;
  /** Where the command has moved, copied or packed it to. */
  keptAt?: string;
  search?: PickedFiles;
}

/** The files that a search picks at any depth of a folder, for which the effect's `path` only stands. */
export interface PickedFiles {
  folder: string;
  picks(file: string): boolean;
}

export interface Run {
  /** The program's file name, without its folder. Wrappers such as `sudo` and what they wrap each get a run. */
  program: string;
  /** `undefined` stands for a word whose value is unknown. */
  args: (string | undefined)[];
  cwd: string | undefined;
  /** Variables with a known value that the command itself sets for this run. */
  env: Record<string, string>;
  /** The standard input, where some of it is known, with an ellipsis for each unknown part. */
  input?: string;
  /** What is known of the output of each process substitution among the arguments. */
  pipes?: string[];
  /** Where the standard input comes from. */
  inputSource?: InputSource;
  /** Its output goes into a pipe, a variable or a file, and not to the agent. */
  isCaptured?: true;
  /** Belay does not know what the program does with its arguments, so they may be a command that it runs. */
  mayWrap?: true;
}

/** A file, or the earlier parts of a pipeline, as a slice of the runs. */
export type InputSource = { file: string } | { start: number; end: number };

export interface InlineScript {
  program: string;
  source: string;
  cwd: string | undefined;
}

export function noEffects(): Effects {
  return {
    writes: [],
    deletes: [],
    reads: [],
    folders: [],
    runs: [],
    remoteRuns: [],
    scripts: [],
    mayDestroy: false,
    patchProblems: [],
    syntaxErrors: [],
  };
}
