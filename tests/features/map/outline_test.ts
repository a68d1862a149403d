import { assertEquals } from "@std/assert";
import { loadGrammar } from "../../../lib/features/map/grammars/load.ts";
import { languageOf } from "../../../lib/features/map/languages.ts";
import { outlineOf } from "../../../lib/features/map/outline.ts";

const SAMPLES: Record<string, [source: string, signatures: string[]]> = {
  "a.ts": [
    `// function commented() {}
const secret = "function quoted() {}";
export function parse(text: string): Tree;
export function parse(text: string, strict?: boolean): Tree { function inner() {} }
export class Cart<T> extends Base {
  @logged add(
    item: T, // what to add
    count = 1,
  ): void {}
}
export interface Store { open(): void }
export type Id = string | number;
export const total = (cart: Cart): number => 0;`,
    [
      "2 const secret",
      "3 export function parse(text: string): Tree",
      "5 export class Cart<T> extends Base",
      "6 add(item: T, count = 1): void",
      "11 export interface Store",
      "11 open(): void",
      "12 export type Id = string | number",
      "13 export const total = (cart: Cart): number =>",
    ],
  ],
  "a.tsx": ["export default function App({ a }: Props) { return <b>{a}</b>; }", [
    "1 export default function App({ a }: Props)",
  ]],
  "a.js": [
    `const fs = require("fs");\r\nexports.load = function (path) {};\r\nView.prototype.render = function (data) {};\r
(function () { function wrapped() {} })();`,
    ["2 exports.load = function (path)", "3 View.prototype.render = function (data)", "4 function wrapped()"],
  ],
  "a.py": [
    `LIMIT: int = 3\n@dataclass\nclass Cart(Base):\n\t"""def quoted(): pass"""\n\tasync def add(self, item) -> None:\n\t\tdef inner(): pass\n`,
    ["1 LIMIT: int", "3 class Cart(Base)", "5 async def add(self, item) -> None"],
  ],
  "a.go": [
    `package a\ntype Cart struct{ n int }\nfunc (c *Cart) Add(n int) error { return nil }\nfunc New() *Cart { return nil }\nconst Limit = 3\n`,
    ["2 type Cart struct", "3 func (c *Cart) Add(n int) error", "4 func New() *Cart", "5 const Limit"],
  ],
  "a.rs": [
    `#[derive(Debug)]\npub struct Cart { n: u8 }\nimpl Cart {\n  pub fn add(&mut self, n: u8) -> bool { true }\n}\nconst LIMIT: u8 = 3;\nmod tests { fn adds() {} }`,
    ["2 pub struct Cart", "3 impl Cart", "4 pub fn add(&mut self, n: u8) -> bool", "6 const LIMIT: u8"],
  ],
  "a.c": [
    `#ifndef CART_H\n#define CART_H\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\ntypedef struct {\n  int n;\n} cart;
typedef void (*visit)(cart *);\nstruct later;\nstatic int grow(cart *c);\nconst char *secret = "hidden", *other;
SHOP_API(char *) name_of(cart *c);\nstatic int\ngrow(cart *c) { int inner; }\n#endif\n`,
    [
      "3 #define MAX(a, b)",
      "4 typedef struct { ... } cart",
      "7 typedef void (*visit)(cart *)",
      "10 const char *secret",
      "11 SHOP_API(char *) name_of(cart *c)",
      "12 static int grow(cart *c)",
    ],
  ],
  "a.cpp": [
    `namespace shop {\ntemplate <class T> class SHOP_EXPORT DB : public Store {\n public:\n  bool Add(T item) const;
  int size_;\n};\nusing Id = int;\nCart::Cart(int n) : n_(n) {}\n}\nTEST(Cart, Adds) {}`,
    ["2 class SHOP_EXPORT DB : public Store", "4 bool Add(T item) const", "7 using Id = int", "8 Cart::Cart(int n)"],
  ],
  "a.php": [
    `<h1>function shown() {}</h1><?php\nnamespace Shop;\n#[Entity]\nfinal class Cart extends Bag {\n  const KEY = "hidden";
  public function add(Item $item): void {}\n}\nif (!function_exists("total")) {\n  function total($cart) {}\n}`,
    [
      "4 final class Cart extends Bag",
      "5 const KEY",
      "6 public function add(Item $item): void",
      "9 function total($cart)",
    ],
  ],
  "A.java": [
    `public class Cart implements Bag {\n  private int n = 0;\n  @Override\n  public boolean add(int n) throws Full { return true; }\n}\nrecord Item(int id) {}`,
    ["1 public class Cart implements Bag", "4 public boolean add(int n) throws Full", "6 record Item(int id)"],
  ],
};

for (const [name, [source, signatures]] of Object.entries(SAMPLES)) {
  Deno.test(`the outline of ${name} has its signatures, without bodies, values or comments`, async () => {
    const { definitions } = outlineOf(source, await loadGrammar(languageOf(name)!));
    assertEquals(definitions.map(({ line, signature }) => `${line} ${signature}`), signatures);
  });
}

Deno.test("a syntax error costs only the definition that it is in", async () => {
  const { definitions } = outlineOf("function a() {}\nconst = = ;\nfunction b() {}", await loadGrammar("javascript"));
  assertEquals(definitions.map(({ name }) => name), ["a", "b"]);
});
