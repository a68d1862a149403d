/** The values that a registration fixes before its script starts: the arguments, the event, and what follows from them. */
import { spend } from "../budget.ts";
import { assignmentsTo, declarationOf } from "../syntax/bindings.ts";
import { ancestorsOf, moduleOf, type Node, type NodeOf, parentOf } from "../syntax/module.ts";
import { type CallNode, dottedName, isFunction, keyOf } from "../syntax/nodes.ts";
import { type Callers, returnsOf } from "../syntax/origins.ts";
import { targetsOf } from "../syntax/reach.ts";

export const UNSETTLED = Symbol("a value that only the running hook knows");

/** How a registration starts a script. */
export interface ScriptStart {
  event: string;
  /** An argument that the shell computes is `undefined`. So are all of them where a runner starts the script. */
  args: (string | undefined)[] | undefined;
  /** The variables that only other harnesses set, by which a script can tell them apart. */
  foreignVariables: string[];
}

const EVENT_KEY = /^hook_?event_?name$/i;
const BRANCHING = /^(?:If|While|For|Switch|Logical|Conditional|Catch)/;
const DEPTH_LIMIT = 40;

export class Values {
  readonly #known = new Map<Node, unknown>();
  #depth = 0;

  constructor(readonly start: ScriptStart, readonly callers: Callers) {}

  /** Whether a test holds, where that is settled. */
  truthOf(test: Node): boolean | undefined {
    if (test.type === "LogicalExpression" && test.operator !== "??") {
      const sides = [this.truthOf(test.left), this.truthOf(test.right)];
      const decisive = test.operator === "||";
      if (sides.includes(decisive)) return decisive;
      return sides.includes(undefined) ? undefined : !decisive;
    }
    const value = this.of(test);
    return value === UNSETTLED ? undefined : Boolean(value);
  }

  of(node: Node | null | undefined): unknown {
    if (!node || this.#depth > DEPTH_LIMIT) return UNSETTLED;
    if (!this.#known.has(node)) {
      spend(1);
      // A value that depends on itself finds this.
      this.#known.set(node, UNSETTLED);
      this.#depth++;
      this.#known.set(node, this.#evaluate(node));
      this.#depth--;
    }
    return this.#known.get(node);
  }

  #evaluate(node: Node): unknown {
    switch (node.type) {
      case "Literal":
        return node.regex ? UNSETTLED : node.value;
      case "Identifier":
        return this.#variable(node);
      case "ChainExpression":
        return this.of(node.expression);
      case "SequenceExpression":
        return this.of(node.expressions.at(-1));
      case "MemberExpression":
        return this.#member(node);
      case "CallExpression":
        return this.#call(node);
      case "BinaryExpression":
        return compare(this.of(node.left), node.operator, this.of(node.right));
      case "UnaryExpression": {
        const truth = node.operator === "!" ? this.truthOf(node.argument) : undefined;
        return truth === undefined ? UNSETTLED : !truth;
      }
      case "LogicalExpression": {
        const left = this.of(node.left);
        if (left === UNSETTLED) return UNSETTLED;
        const takesLeft = { "&&": !left, "||": left, "??": left !== undefined && left !== null }[node.operator];
        return takesLeft ? left : this.of(node.right);
      }
      case "ConditionalExpression": {
        const truth = this.truthOf(node.test);
        return truth === undefined ? UNSETTLED : this.of(truth ? node.consequent : node.alternate);
      }
      default:
        return UNSETTLED;
    }
  }

  #variable(use: NodeOf<"Identifier">): unknown {
    const declaration = declarationOf(use);
    if (!declaration) return use.name === "undefined" ? undefined : UNSETTLED;
    const assignments = assignmentsTo(declaration);
    if (assignments.some(({ operator, left }) => operator !== "=" || left.type !== "Identifier")) return UNSETTLED;

    const parent = parentOf(declaration)!;
    const startsEmpty = parent.type === "VariableDeclarator" && !parent.init;
    if (startsEmpty && assignments.every(isInBranch)) return UNSETTLED;
    const values = assignments.map(({ right }) => this.of(right));
    const value = agreed(startsEmpty ? values : [this.#bound(declaration), ...values]);
    // A count or a list can change with no assignment.
    const isShifted = Array.isArray(value) && moduleOf(use).text.includes(`${use.name}.shift(`);
    return typeof value === "number" || isShifted ? UNSETTLED : value;
  }

  /** What a declared name, or a pattern around it, is given. */
  #bound(pattern: Node): unknown {
    const parent = parentOf(pattern)!;
    if (parent.type === "VariableDeclarator") return this.of(parent.init);
    if (parent.type === "Property") return EVENT_KEY.test(keyOf(parent) ?? "") ? this.start.event : UNSETTLED;
    if (parent.type === "AssignmentPattern") {
      const given = this.#bound(parent);
      return given === undefined ? this.of(parent.right) : given;
    }
    if (parent.type === "ArrayPattern") {
      const list = this.#bound(parent);
      return Array.isArray(list) ? list[parent.elements.findIndex((element) => element === pattern)] : UNSETTLED;
    }
    if (!isFunction(parent) || parent.id === pattern) return UNSETTLED;
    const index = parent.params.findIndex((param) => param === pattern);
    return agreed((this.callers.get(parent) ?? []).map((call) => this.#argument(call, index)));
  }

  #argument(call: CallNode, index: number): unknown {
    if (call.arguments.some(({ type }) => type === "SpreadElement")) return UNSETTLED;
    return index < call.arguments.length ? this.of(call.arguments[index]) : undefined;
  }

  #member(node: NodeOf<"MemberExpression">): unknown {
    const name = dottedName(node);
    const args = this.start.args?.map((argument) => argument ?? UNSETTLED);
    if (/^(?:process|Bun)\.argv$/.test(name)) return args ? [UNSETTLED, UNSETTLED, ...args] : UNSETTLED;
    if (name === "Deno.args") return args ?? UNSETTLED;

    const key = keyOf(node) ?? "";
    if (EVENT_KEY.test(key)) return this.start.event;
    if (name === `process.env.${key}` && this.start.foreignVariables.includes(key)) {
      return moduleOf(node).language === "shell" ? "" : undefined;
    }
    const list = /^(?:\d+|length)$/.test(key) ? this.of(node.object) : undefined;
    return Array.isArray(list) ? list[Number(key)] ?? (key === "length" ? list.length : undefined) : UNSETTLED;
  }

  #call({ callee, arguments: [first, second] }: CallNode): unknown {
    const [target, ...others] = targetsOf(callee);
    if (target) {
      const [result, ...otherResults] = isFunction(target) && !others.length ? returnsOf(target) : [];
      return otherResults.length || !result || isInBranch(result) ? UNSETTLED : this.of(result);
    }
    if (callee.type !== "MemberExpression" || second) return UNSETTLED;
    const { object } = callee;
    const receiver = object.type === "ArrayExpression" ? object.elements.map((each) => this.of(each)) : this.of(object);
    return applyMethod(receiver, keyOf(callee), first && this.of(first));
  }
}

function applyMethod(receiver: unknown, method: string | undefined, argument: unknown): unknown {
  if (argument === UNSETTLED) return UNSETTLED;
  if (Array.isArray(receiver)) {
    if (method === "slice" && typeof argument === "number") return receiver.slice(argument);
    if (method !== "includes") return UNSETTLED;
    if (receiver.includes(argument)) return true;
    return receiver.includes(UNSETTLED) ? UNSETTLED : false;
  }
  const isTextTest = method === "startsWith" || method === "endsWith" || method === "includes";
  return isTextTest && typeof receiver === "string" ? receiver[method](String(argument)) : UNSETTLED;
}

function compare(left: unknown, operator: string, right: unknown): unknown {
  if (left === UNSETTLED || right === UNSETTLED) return UNSETTLED;
  if (operator === "===") return left === right;
  if (operator === "!==") return left !== right;
  if (typeof left !== typeof right) return UNSETTLED;
  if (operator === "==") return left === right;
  if (operator === "!=") return left !== right;
  if (typeof left !== "number" || typeof right !== "number") return UNSETTLED;
  return { "<": left < right, "<=": left <= right, ">": left > right, ">=": left >= right }[operator] ?? UNSETTLED;
}

function agreed(values: unknown[]): unknown {
  return new Set(values).size === 1 ? values[0] : UNSETTLED;
}

function isInBranch(node: Node): boolean {
  const ancestors = ancestorsOf(node);
  const end = ancestors.findIndex(isFunction);
  return ancestors.slice(0, end < 0 ? undefined : end).some(({ type }) => BRANCHING.test(type));
}
