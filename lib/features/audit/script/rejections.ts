/** The places where a hook refuses something. */
import type { HookScript } from "../hooks.ts";
import { specifierOf } from "../syntax/imports.ts";
import type { Node } from "../syntax/module.ts";
import { isFunction, keyOf, ofType, ownerOf, textOf } from "../syntax/nodes.ts";
import { constantsIn, originsOf, propertyOrigins, returnsOf } from "../syntax/origins.ts";
import { emitterCalls, isInEmitter } from "./findings.ts";
import { haltingField } from "./outputs.ts";
import { isRefusingStatus } from "./refusals.ts";
import { exitsIn } from "./streams.ts";

export interface Rejections {
  /** Those of the four shapes that an MCP guard's policies are made from. */
  known: Node[];
  unknown: Node[];
}

/** A field and value of a returned object that read as a refusal. */
const VERDICT =
  /^(?:(?:block(?:ed)?|deny|denied|reject(?:ed)?):true|(?:continue|allow(?:ed)?):false|\w*ecision:(?:block|deny))$/;
/** A package that may do a hook's refusing for it. */
const HOOK_PACKAGE = /^(?:@|npm:|jsr:|[^.].*hook)/;
const ABOUT_WRITES = /(?:\b|\\b)(?:tee\b|sed\b.{0,12}-i)|protected[-_ ]?(?:file|path)/i;
const STARTS_OTHER_CODE = /\b(?:exec|source|subprocess|importlib|runpy)\b|\.(?:sh|py|[cm]?[jt]s)\b|\b(?:deny|block)\b/;

/** The shared emitter can refuse for anyone, so it counts only by the severity that this hook hands it. */
export function rejectionsOf(hook: HookScript): Rejections {
  const { module, nodes, callers, refusals, outputs } = hook;
  const known = [
    ...refusals.filter(({ literal }) => !isInEmitter(literal)).map(({ node }) => node),
    ...returnedFields(nodes, (key, value) => key === "isError" && value === true),
    ...emitterCalls(hook).filter((call) =>
      propertyOrigins(call.arguments[0]!, "severity", callers).some((origin) => textOf(origin) === "block")
    ),
  ];
  const rejecting = new Set(known.map(ownerOf));
  const printed = outputs.filter(({ print }) => !rejecting.has(ownerOf(print)))
    .flatMap((output) => haltingField(output)?.value ?? []);
  // Beside a known rejection, a returned verdict is only a step on the way to it.
  const returned = known.length ? [] : returnedFields(
    module.nodes,
    (key, value) => VERDICT.test(`${key}:${value}`) || key === "exitCode" && isRefusingStatus(value),
  );
  return { known, unknown: [...printed, ...returned].filter((node) => !isInEmitter(node)) };
}

/** What a hook's code shows of its power over a tool call. It is `unclear` where other code may refuse for it. */
export type HookRole = "refuses" | "observes" | "unclear";

export function roleOf(hook: HookScript): HookRole {
  const { known, unknown } = rejectionsOf(hook);
  const nodes = hook.nodes.filter((node) => !isInEmitter(node));
  const namesVerdict = nodes.some((node) => /^(?:deny|block|ask)$/.test(textOf(node) ?? ""));
  const isReached = (node: Node) => hook.runs.some((run) => run.reaches(node));
  if (namesVerdict || [...known, ...unknown].some(isReached)) return "refuses";

  const usesPackage = nodes.some((node) => HOOK_PACKAGE.test(specifierOf(node) ?? ""));
  const computesStatus = exitsIn(nodes).some(({ status }) => status && status.type !== "Literal");
  return usesPackage || computesStatus || handsOver(hook) ? "unclear" : "observes";
}

/** Whether a hook looks for the commands by which a shell writes files, or names files that it protects. */
export function guardsFiles({ module }: HookScript): boolean {
  return ABOUT_WRITES.test(module.source);
}

/** A shell or Python script that starts or loads other code may leave the refusing to that. */
function handsOver({ module }: HookScript): boolean {
  return module.language !== "javascript" && STARTS_OTHER_CODE.test(module.source.replace(/^[ \t]*#.*/gm, ""));
}

function returnedFields(nodes: Node[], fits: (key: string | undefined, value: unknown) => boolean): Node[] {
  const returned = new Set(nodes.filter(isFunction).flatMap(returnsOf).flatMap((value) => originsOf(value)));
  return ofType([...returned], "ObjectExpression").flatMap(({ properties }) => ofType(properties, "Property"))
    .filter((property) => constantsIn(originsOf(property.value)).some((value) => fits(keyOf(property), value)));
}
