/** Scripts as JavaScript syntax trees, through acorn and sucrase. */
import { type AnyNode, parse, type Program } from "acorn";
import { transform } from "sucrase";
import { lineFinder } from "../../../harness/config_text.ts";
import { dig } from "../../../harness/payload.ts";
import { spend } from "../budget.ts";
import type { SourceLine } from "../finding.ts";
import type { ScriptLanguage } from "./languages.ts";
import { originalLines } from "./translation.ts";

export type Node = AnyNode;

export type NodeOf<Type extends Node["type"]> = Extract<Node, { type: Type }>;

interface ScriptText {
  file: string;
  language: ScriptLanguage;
  /** As it was written. */
  source: string;
  /** As JavaScript, which is what the nodes' offsets refer to. */
  text: string;
}

export interface Module extends ScriptText {
  program: Program;
  /** Every node, parents first. */
  nodes: Node[];
  /** The line of `source` for an offset in `text`. */
  lineAt(offset: number): number;
  /** The module that a relative specifier names. */
  import(specifier: string): Module | undefined;
}

const DEPTH_LIMIT = 500;

const parents = new WeakMap<Node, Node>();
const modules = new WeakMap<Node, Module>();

/** Throws a `SyntaxError`, or a `RangeError` for nesting that no person writes. */
export function parseModule(script: ScriptText, load: Module["import"]): Module {
  // Removing types moves no line.
  const text = /\.[cm]?ts$/.test(script.file)
    ? transform(script.text, { transforms: ["typescript"], disableESTransforms: true }).code
    : script.text;
  const program = parseEitherKind(text);
  const nodes = link(program);
  const module = { ...script, text, program, nodes, lineAt: sourceLineFinder(text, script.language), import: load };
  modules.set(program, module);
  return module;
}

function sourceLineFinder(text: string, language: ScriptLanguage): Module["lineAt"] {
  const lineAt = lineFinder(text);
  if (language === "javascript") return lineAt;
  const lines = originalLines(text);
  return (offset) => lines[lineAt(offset) - 1] ?? 1;
}

/** Records each node's parent, and gives all the nodes level by level. */
function link(program: Program): Node[] {
  const levels: Node[][] = [[program]];
  for (const level of levels) {
    if (levels.length > DEPTH_LIMIT) throw new RangeError("The syntax tree is too deep.");
    const next = level.flatMap((node) => {
      const children = childrenOf(node);
      for (const child of children) parents.set(child, node);
      return children;
    });
    if (next.length) levels.push(next);
  }
  return levels.flat();
}

/** The extension does not tell an ES module from CommonJS; the error that comes later is that of the right kind. */
function parseEitherKind(text: string): Program {
  const options = { ecmaVersion: "latest", allowHashBang: true, allowReturnOutsideFunction: true } as const;
  try {
    return parse(text, { ...options, sourceType: "module" });
  } catch (moduleError) {
    try {
      return parse(text, { ...options, sourceType: "script" });
    } catch (scriptError) {
      throw Number(dig(scriptError, "pos")) > Number(dig(moduleError, "pos")) ? scriptError : moduleError;
    }
  }
}

export function childrenOf(node: Node): Node[] {
  const children = Object.values(node).flat().filter((value): value is Node => typeof value?.type === "string");
  spend(1 + children.length);
  return children;
}

export function parentOf(node: Node): Node | undefined {
  return parents.get(node);
}

/** The nodes around `node`, nearest first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) ancestors.push(parent);
  spend(ancestors.length / 4);
  return ancestors;
}

export function moduleOf(node: Node): Module {
  return modules.get(ancestorsOf(node).at(-1) ?? node)!;
}

export function placeOf(node: Node): SourceLine {
  const { file, lineAt } = moduleOf(node);
  return { file, line: lineAt(node.start) };
}

export function sourceOf(node: Node): string {
  return moduleOf(node).text.slice(node.start, node.end);
}
