/** The code that a script can run when it is started in one way. */
import { HARNESS_NAMES } from "../../../harness/names.ts";
import { childrenOf, type Node, type NodeOf, parentOf } from "../syntax/module.ts";
import { dottedName, isFunction, keyOf, subtree } from "../syntax/nodes.ts";
import { originsOf } from "../syntax/origins.ts";
import { type Code, isMainGuard, runsOnlyByName, unitsUsedBy } from "../syntax/reach.ts";
import { leaves } from "./control_flow.ts";
import { type ScriptStart, UNSETTLED, Values } from "./values.ts";

/**
 * Each node that can run, and whether it surely runs for some payload.
 * It is not sure behind a choice of subcommand, event or harness that could not be followed.
 */
export type Reached = ReadonlyMap<Node, boolean>;

const CHOICE_NAME =
  /^(?:\$\$)?(?:args|opts|options|flags|sub_?command|\w*event(?:_?(?:name|type))?|hook_?(?:name|type))$/i;
const ARGUMENTS = /^(?:(?:process|Bun)\.argv(?!\.[01]$)|Deno\.args)/;
const HARNESS_VARIABLE = new RegExp(
  `^process\\.env\\.\\w*(?:(?:${HARNESS_NAMES.join("|")}|cursor)_(?!project)|runtime|harness|platform)`,
  "i",
);

export function walk(code: Code, start: ScriptStart): Reached {
  return new Walk(code, new Values(start, code.callers)).run();
}

class Walk {
  readonly #reached = new Map<Node, boolean>();
  readonly #units: [unit: Node, isSure: boolean][] = [];

  constructor(readonly code: Code, readonly values: Values) {}

  run(): Reached {
    this.#units.push([this.code.module.program, true]);
    for (const [unit, isSure] of this.#units) this.#visit(unit, isSure);
    return this.#reached;
  }

  #visit(node: Node, isSure: boolean): void {
    const wasSure = this.#reached.get(node);
    if (wasSure || wasSure === isSure) return;
    this.#reached.set(node, isSure);
    switch (node.type) {
      case "Program":
      case "BlockStatement":
        this.#statements(node.body, isSure);
        break;
      case "IfStatement":
      case "ConditionalExpression":
        this.#branch(node.test, node.consequent, node.alternate, isSure);
        break;
      case "LogicalExpression":
        if (node.operator === "&&") this.#branch(node.left, node.right, undefined, isSure);
        else this.#branch(node.left, undefined, node.right, isSure);
        break;
      case "SwitchStatement":
        this.#switch(node, isSure);
        break;
      default:
        for (const unit of unitsUsedBy(node)) this.#units.push([unit, isSure && !isInTable(node)]);
        for (const child of childrenOf(node)) {
          if (!runsOnlyByName(child)) this.#visit(child, isSure && !(isFunction(child) && isInTable(child)));
        }
    }
  }

  #statements(statements: readonly Node[], startsSure: boolean): void {
    let isSure = startsSure;
    for (const statement of statements) {
      if (statement.type === "IfStatement" && isMainGuard(statement)) {
        if (parentOf(statement) === this.code.module.program) this.#visit(statement.consequent, isSure);
        continue;
      }
      if (runsOnlyByName(statement)) continue;
      this.#visit(statement, isSure);
      if (this.#alwaysLeaves(statement)) return;
      if (statement.type === "IfStatement" && leaves(statement.consequent) && this.#isOpenChoice(statement.test)) {
        isSure = false;
      }
    }
  }

  #branch(test: Node, ifTrue: Node | undefined, ifFalse: Node | null | undefined, isSure: boolean): void {
    this.#visit(test, isSure);
    const truth = this.values.truthOf(test);
    const staysSure = isSure && !this.#isOpenChoice(test);
    if (ifTrue && truth !== false) this.#visit(ifTrue, staysSure);
    if (ifFalse && truth !== true) this.#visit(ifFalse, staysSure);
  }

  #switch({ discriminant, cases }: NodeOf<"SwitchStatement">, isSure: boolean): void {
    this.#visit(discriminant, isSure);
    const value = this.values.of(discriminant);
    const labels = cases.map(({ test }) => test ? this.values.of(test) : undefined);
    if (value === UNSETTLED || labels.includes(UNSETTLED)) {
      const staysSure = isSure && !this.#isChoice(discriminant);
      return cases.forEach(({ consequent }) => this.#statements(consequent, staysSure));
    }
    const match = cases.find(({ test }, index) => test && labels[index] === value) ?? cases.find(({ test }) => !test);
    if (match) this.#statements(cases.slice(cases.indexOf(match)).flatMap(({ consequent }) => consequent), isSure);
  }

  #alwaysLeaves(statement: Node | null | undefined): boolean {
    if (statement?.type === "BlockStatement") return statement.body.some((each) => this.#alwaysLeaves(each));
    if (statement?.type === "TryStatement") {
      return this.#alwaysLeaves(statement.block) && (!statement.handler || this.#alwaysLeaves(statement.handler.body));
    }
    if (statement?.type !== "IfStatement") {
      return statement?.type === "BreakStatement" || leaves(statement ?? undefined);
    }
    const truth = this.values.truthOf(statement.test);
    return (truth === false || this.#alwaysLeaves(statement.consequent)) &&
      (truth === true || this.#alwaysLeaves(statement.alternate));
  }

  /** Whether a test, or a part of it that matters, makes a choice that could not be followed. */
  #isOpenChoice(test: Node): boolean {
    if (this.values.truthOf(test) !== undefined) return false;
    if (test.type === "LogicalExpression") return this.#isOpenChoice(test.left) || this.#isOpenChoice(test.right);
    return this.#isChoice(test);
  }

  /** Whether a value tells the subcommand, the event or the harness, as opposed to coming from the payload. */
  #isChoice(value: Node): boolean {
    const direct = operandsOf(value);
    const origins = direct.flatMap((node) => node.type === "Identifier" ? originsOf(node, this.code.callers) : []);
    return [...direct, ...origins.filter((origin) => !isFunction(origin)).flatMap(operandsOf)].some((node) => {
      const name = dottedName(node);
      const isPartOfName = parentOf(node)?.type === "MemberExpression" && /^[01]$/.test(keyOf(parentOf(node)!) ?? "");
      return CHOICE_NAME.test(keyOf(node) ?? name) || HARNESS_VARIABLE.test(name) ||
        ARGUMENTS.test(name) && !isPartOfName;
    });
  }
}

/** The parts of an expression, short of what it hands to a function other than a test for membership. */
function operandsOf(expression: Node): Node[] {
  return subtree(expression, (child, parent) => {
    if (parent.type !== "CallExpression" || parent.callee === child) return !isFunction(child);
    return /\.(?:has|includes|test)$/.test(dottedName(parent.callee));
  });
}

/** A function in an object or a list runs only if something picks it. */
function isInTable(node: Node): boolean {
  const type = parentOf(node)?.type;
  return type === "Property" || type === "ArrayExpression";
}
