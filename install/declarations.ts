/** Takes a module that `deno bundle` wrote apart into its top-level declarations, and finds what each one uses. */
import { type ModuleDeclaration, parse, type Statement } from "acorn";
import { analyze } from "eslint-scope";

export interface Declaration {
  text: string;
  names: string[];
  /** Top-level names of the same module, imported ones too. */
  uses: string[];
}

export interface Module {
  /** In their order. A module that does more than declare constants has just one, which holds all of its code. */
  declarations: Declaration[];
  /** By local name. */
  imports: Map<string, { from: string; name: string }>;
  /** The local name of each export. */
  exports: Map<string, string>;
}

type Span = { start: number; end: number; keyword?: string };

/** An import that names nothing is left out: the bundler adds those only to keep the order of loading. */
export function readModule(source: string): Module {
  const program = parse(source, { ecmaVersion: "latest", sourceType: "module", ranges: true });
  const code = program.body.filter(({ type }) => !/^(?:Import|Export)/.test(type));
  const scopes = analyze(program as Parameters<typeof analyze>[0], { ecmaVersion: 2022, sourceType: "module" });
  const variables = scopes.globalScope?.childScopes[0]?.variables ?? [];
  const isDivisible = code.every(({ type }) => type.endsWith("Declaration")) &&
    variables.every(({ references }) => references.every((reference) => reference.init || !reference.isWrite()));
  const whole = { start: code[0]?.start ?? 0, end: code.at(-1)?.end ?? 0 };
  const declarations = (isDivisible ? code.flatMap(spansOf) : [whole]).map((span: Span): Declaration => {
    const holds = ({ range: [start] = [-1, -1] }) => start >= span.start && start < span.end;
    const namesOf = (some: typeof variables) => some.map(({ name }) => name);
    return {
      text: `${span.keyword ?? ""} ${source.slice(span.start, span.end)};`,
      names: namesOf(variables.filter(({ identifiers }) => identifiers.some(holds))),
      uses: namesOf(variables.filter(({ references }) => references.some(({ identifier }) => holds(identifier)))),
    };
  });
  return { declarations, ...linksOf(program.body) };
}

function spansOf(statement: Statement | ModuleDeclaration): Span[] {
  if (statement.type !== "VariableDeclaration") return [statement];
  return statement.declarations.map(({ start, end }) => ({ start, end, keyword: statement.kind }));
}

function linksOf(statements: (Statement | ModuleDeclaration)[]): Pick<Module, "imports" | "exports"> {
  const links: Pick<Module, "imports" | "exports"> = { imports: new Map(), exports: new Map() };
  const nameOf = (node: { name?: string; value?: unknown }) => node.name ?? String(node.value);
  for (const statement of statements) {
    if (statement.type === "ImportDeclaration") {
      for (const specifier of statement.specifiers) {
        const name = specifier.type === "ImportSpecifier"
          ? nameOf(specifier.imported)
          : specifier.type === "ImportDefaultSpecifier"
          ? "default"
          : "*";
        links.imports.set(specifier.local.name, { from: String(statement.source.value), name });
      }
    } else if (statement.type === "ExportNamedDeclaration" && !statement.declaration && !statement.source) {
      for (const { exported, local } of statement.specifiers) links.exports.set(nameOf(exported), nameOf(local));
    } else if (statement.type.startsWith("Export")) {
      throw new Error(`The bundler wrote an ${statement.type} that the build does not expect.`);
    }
  }
  return links;
}
