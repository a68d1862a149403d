import type { Redirect, Redirection } from "unbash";
import { anchored } from "../spelled_paths.ts";
import type { ExitOutcome, Frame, Stream } from "./frame.ts";
import { isKnown, UNKNOWN } from "./unknown.ts";
import { expandFields, expandHereDoc, expandText } from "./words.ts";

interface OpenFile {
  path: string;
  keeps: boolean;
  stream: Stream;
}

/** Runs something with its input and output redirected, and records the files that this reads and writes. */
export function withRedirects(
  redirects: readonly Redirection[],
  outer: Frame,
  run: (frame: Frame) => ExitOutcome,
): ExitOutcome {
  if (redirects.length === 0) return run(outer);
  const frame = { ...outer };
  const files: OpenFile[] = [];
  for (const redirect of redirects) {
    if (redirect.type === "Redirect") {
      open(redirect, frame, files);
      continue;
    }
    const text = redirect.type === "HereDoc"
      ? expandHereDoc(redirect, outer)
      : `${redirect.target ? expandText(redirect.target, outer) : ""}\n`;
    if (descriptorOf(redirect) === 0) frame.input = { text };
  }
  const outcome = run(frame);
  for (const { path, keeps, stream } of files) frame.analysis.recorder.write(path, { keeps, text: stream.text });
  return outcome;
}

function open(redirect: Redirect, frame: Frame, files: OpenFile[]): void {
  const { operator, target } = redirect;
  const descriptor = descriptorOf(redirect);
  for (const name of target ? expandFields(target, frame).filter(Boolean) : []) {
    const path = anchored(frame.scope.cwd, name);
    if (operator.endsWith("&") && /^(?:\d+-?|-|\uffff)$/.test(name)) {
      // Whatever reads the output now reads errors too, and cannot be sure that there are none.
      if (descriptor === 2 && frame.output) frame.analysis.guessing = true;
      if (descriptor === 1 && name !== "1") frame.output = undefined;
      if (descriptor === 0) frame.input = { text: UNKNOWN };
    } else if (operator.includes(">")) {
      const stream = { text: descriptor === 1 ? "" : UNKNOWN };
      if (descriptor === 1 && path !== "/dev/stdout") frame.output = stream;
      files.push({ path, keeps: operator.endsWith(">>") || operator === "<>", stream });
    } else {
      frame.analysis.recorder.read(path);
      const { disk } = frame.analysis;
      const source = isKnown(path) ? { file: disk.destination(path) } : undefined;
      if (descriptor === 0) frame.input = { text: disk.content(path), source };
    }
  }
}

function descriptorOf({ descriptor, operator }: Redirection): number | undefined {
  if (!descriptor) return operator.startsWith("<") ? 0 : 1;
  return descriptor.type === "FileDescriptor" ? descriptor.value : undefined;
}
