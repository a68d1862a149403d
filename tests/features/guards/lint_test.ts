import { writeFiles } from "../../support/scratch.ts";
import { assertJudges, inPlayground } from "./support.ts";

const edits = (...pairs: [string, string][]) => pairs.map(([path, text]) => ({ path, text }));

Deno.test("edit lint reads added lines by language, outside comments, strings and prose", () =>
  inPlayground((playground) => {
    writeFiles(playground.project, { "old.ts": "const a = b as any;\n" });
    return assertJudges(playground, "edit-lint", {
      flagged: edits(
        ["a.json", "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> topic"],
        ["a.js", "if (a) { debugger; }"],
        ["a.tsx", "use(b as any)"],
        ["a.js", "return eval(code);"],
        ["a.js", "if (eval(code)) {"],
        ["a.js", "const a = ready ? eval(code) : b;"],
        ["a.ts", "use(b as any as B)"],
        ["test_a.py", "pytestmark = pytest.mark.skip"],
        ["a.py", "value = eval(text)"],
        ["a.py", "import pdb; pdb.set_trace()"],
        ["a.test.ts", 'describe.only("a", run);'],
        ["a.test.ts", 'xit("a", run);'],
        ["test_a.py", '@pytest.mark.skip(reason="slow")'],
        ["a_test.go", 't.Skip("slow")'],
        ["a.rs", "#[ignore]\nfn a<'a>() {}"],
        ["a.ts", 'const a = "// justified: no" as any;'],
      ),
      clean: edits(
        ["old.ts", "const a = b as any;\nconst c = 1;\n"],
        ["a.md", "<<<<<<< HEAD\ndebugger;"],
        ["a.js", "// as good as any; debugger;"],
        ["a.ts", "/**\n * Works as any other does.\n */"],
        ["a.ts", 'log("never use eval(x) or as any");'],
        ["a.ts", "const debuggerPort = retrieval(page.$eval(a)); fit(model);"],
        ["a.ts", "class A {\n  eval(code: string) {\n  }\n}"],
        ["a.py", 'model.eval()\nast.literal_eval(a)\n"""\neval(a)\n"""\ndef eval(self):'],
        ["a.py", "with open(a) as any: pass"],
        ["a.py", "eval(text)  # justified: the text is a constant"],
        ["a.ts", "// justified: the types are wrong\nuse(b as any);"],
        ["a.js", "const banned = /eval\\(|debugger;/; context.ignore(a);"],
        ["a.tsx", "return <p>Works as any other tool</p>;"],
        ["a.html", "<<<<<<< HEAD <!-- justified: a sample -->"],
        ["a.sh", 'eval "$(ssh-agent)"'],
      ),
    });
  }));
