/** Parts the output of a command that runs the tests of several packages. */

export interface PackageOutput {
  /** The package's name or label. It is empty for the command's own output. */
  label: string;
  lines: string[];
}

/** The label that pnpm, Turborepo, Lerna, concurrently or Compose puts before each line, found by a runner's counts. */
const LABELLED_COUNTS =
  /^(\[[^\]]+\]:? |[\w@./-]+(?:[: ][\w:-]+)?: |[\w.-]+ +\| ) *(?:[#ℹ] tests \d|Tests:? +\d|\d+ passing \(|Ran \d+ tests? in|test result: |=+ \d+ \w+.* in [\d.]+s|ok +\t)/;
/** What npm prints before it runs a package's script. */
const NPM_HEADING = /^> ((?:@[\w.-]+\/)?[\w.-]+)@\S+ \S+$/;

export function outputByPackage(lines: string[]): PackageOutput[] {
  const prefixes = [...new Set(lines.flatMap((line) => LABELLED_COUNTS.exec(line)?.[1] ?? []))];
  const outputs = new Map<string, string[]>();
  let firstPackage: string | undefined;
  let running = "";
  for (const line of lines) {
    const name = NPM_HEADING.exec(line)?.[1];
    firstPackage ??= name;
    if (name) running = name === firstPackage ? "" : name;
    const prefix = prefixes.find((known) => `${line} `.startsWith(known));
    const label = prefix?.replace(/[\s:|]+$/, "") ?? running;
    const output = outputs.get(label) ?? [];
    output.push(line.slice(prefix?.length ?? 0));
    outputs.set(label, output);
  }
  return [...outputs].map(([label, lines]) => ({ label, lines }));
}
