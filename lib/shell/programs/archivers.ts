import type { TreeSource } from "../effects.ts";
import { namePatterns, zipExclusions } from "../name_patterns.ts";
import { anchored } from "../spelled_paths.ts";
import { Options } from "../options.ts";
import type { Model, Process } from "./process.ts";

const TAR_VALUED = "f C T X I b H file directory files-from exclude exclude-from strip-components transform format";

export const ARCHIVERS: Record<string, Model> = {
  tar,
  bsdtar: tar,
  unzip(process) {
    const options = process.options({ valued: "d P" });
    if (options.has("l p t v c z Z") || options.operands.length === 0) return;
    const [archive = "", ...names] = options.operands;
    const excluded = zipExclusions(process.args);
    const takes = selection(names.filter((name) => !excluded.includes(name)), excluded);
    const source = {
      kind: "zip" as const,
      path: process.absolute(archive),
      strips: options.has("j") ? Infinity : 0,
      takes,
    };
    // Without `-o` it asks before it overwrites.
    unpack(process, options.value("d") ?? ".", options.has("o") && !options.has("n B") ? source : undefined);
  },
  zip(process) {
    const excluded = process.args.findIndex((arg) => arg === "-x" || arg === "-i");
    const options = new Options(process.args.slice(0, excluded < 0 ? undefined : excluded), { valued: "b n t P" });
    const [archive, ...sources] = options.operands;
    process.writeOutput(archive, { keeps: true });
    if (archive && options.has("r")) { for (const path of sources) process.copied(path, archive); }
    if (options.has("m move")) {
      for (const path of sources) removePacked(process, path, archive, options.has("r"));
    }
  },
  "7z"(process) {
    const [verb = "", archive] = process.args.filter((arg) => !arg.startsWith("-"));
    if (verb === "x" || verb === "e") {
      unpack(
        process,
        process.args.find((arg) => arg.startsWith("-o"))?.slice(2) ?? ".",
      );
    } else if (verb === "a" || verb === "u") process.write(archive, { keeps: true });
  },
  gzip: compressor(".gz"),
  gunzip: compressor(".gz", true),
  bzip2: compressor(".bz2"),
  bunzip2: compressor(".bz2", true),
  xz: compressor(".xz"),
  unxz: compressor(".xz", true),
};

function unpack(process: Process, folder: string, from?: TreeSource): void {
  process.write(folder, { tree: true, from });
  process.mayDestroy();
}

/** What a program removes once it is packed lasts as long as the archive. A pipe's far end cannot be followed. */
function removePacked(process: Process, path: string, archive: string | undefined, recursive: boolean): void {
  const isPiped = archive === undefined || archive === "-" || archive.startsWith("/dev/");
  if (!isPiped) process.copied(path, archive);
  process.delete(path, { recursive, survives: isPiped });
}

function selection(named: string[], excluded: string[]): (name: string) => boolean {
  const isNamed = namePatterns(named);
  const isExcluded = namePatterns(excluded);
  return (name) => (named.length === 0 || isNamed(name)) && !isExcluded(name);
}

function tarSource(process: Process, options: Options): TreeSource | undefined {
  const keepsOld = options.has("k keep-old-files skip-old-files backup");
  if (keepsOld || options.has("T X files-from exclude-from transform one-top-level")) return undefined;
  const input = process.frame.analysis.recorder.effects.runs.at(-1)?.inputSource;
  const named = options.value("f file") ?? "-";
  const archive = named === "-" ? input && "file" in input && input.file : named;
  if (!archive) return undefined;
  const strips = Number(options.value("strip-components") ?? 0);
  const takes = selection(options.operands, options.values("exclude"));
  return { kind: "tar", path: process.absolute(archive), strips, takes };
}

function tar(process: Process): void {
  const options = new Options(withDashes(process.args), { valued: TAR_VALUED });
  const folder = options.values("C directory").reduce(anchored, ".");
  if (options.has("x extract get")) {
    if (!options.has("O to-stdout")) unpack(process, folder, tarSource(process, options));
  } else if (options.has("c r u A create append update delete")) {
    const archive = options.value("f file");
    process.writeOutput(archive, { spares: !options.has("c create") });
    if (archive && options.has("c create") && !options.has("X exclude exclude-from")) {
      for (const path of options.operands) process.copied(anchored(folder, path), archive);
    }
    if (options.has("remove-files")) {
      for (const path of options.operands) removePacked(process, anchored(folder, path), archive, true);
    }
  }
}

/** In the old style, `tar cfz out.tgz .`, the letters come first and their values follow in the same order. */
function withDashes([letters = "", ...rest]: string[]): string[] {
  if (!/^[a-zA-Z]{1,20}$/.test(letters)) return [letters, ...rest];
  const options = [...letters].flatMap((
    letter,
  ) => [`-${letter}`, ...rest.splice(0, "fCTXIb".includes(letter) ? 1 : 0)]);
  return [...options, ...rest];
}

function compressor(suffix: string, expands = false): Model {
  return (process) => {
    const options = process.options({ valued: "S T" });
    if (options.has("c t l stdout to-stdout test list")) return;
    const isExpanding = expands || options.has("d decompress");
    for (const path of options.operands.filter((operand) => operand !== "-")) {
      if (options.has("r recursive")) unpack(process, path);
      else {
        const output = isExpanding ? path.replace(/\.\w+$/, "") : path + suffix;
        process.write(output, { spares: !options.has("f force") });
        if (!options.has("k keep")) removePacked(process, path, output, false);
      }
    }
  };
}
