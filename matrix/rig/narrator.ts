import { DIST } from "./folders.ts";

const LABEL_WIDTH = 16;

const LABELS: Record<string, string> = {
  "user types": "you",
  "user runs": "you run",
  "exit 0": "",
  "model says": "agent",
  "model runs": "agent runs",
  "model edits": "agent edits",
  "model spawns": "agent delegates",
  "subagent runs": "reviewer runs",
  "subagent says": "reviewer",
};

/** The wrapping in which Codex hands a tool's output, or a Stop hook's reason, to the model. */
const ENVELOPE = /^(Chunk ID|Exit code):[^]*?^Output:\n|<\/?hook_prompt[^>]*>/gm;

/** A phase's guidance is a paragraph for the model, and would bury the story. */
const GUIDANCE = /^\[Belay\] Phase: .*/gm;

const paint = (code: number, text: string) =>
  Deno.noColor || !Deno.stdout.isTerminal() ? text : `\x1b[${code}m${text}\x1b[0m`;

/** Tells a Codex cell as it happens, in the steps' real words. */
export class Narrator {
  /** Shown as `~`. */
  home = "~";
  #chapters = 0;
  #lastStep = "";

  chapter(text: string): void {
    console.log(`\n${paint(1, `${++this.#chapters}. ${text}`)}\n`);
  }

  hear(who: string, text: string): void {
    if (who === "model receives") return this.#answer(text.replace(ENVELOPE, "").replace(GUIDANCE, ""));
    if (who.startsWith("model") || who === "user types") this.#lastStep = who;
    if (who in LABELS) this.#print(LABELS[who]!, text, who.startsWith("exit") ? 2 : 36);
  }

  #answer(text: string): void {
    if (this.#lastStep === "model runs") this.#print("", text, 2);
    if (this.#lastStep === "model says") {
      this.#print("Stop hook", text.replaceAll("&lt;", "<").replaceAll("&gt;", ">"), 31);
    }
  }

  #print(label: string, text: string, colour: number): void {
    const lines = text.replaceAll(this.home, "~").replaceAll(`${DIST}/`, "").split("\n").filter((line) => line.trim());
    for (const [index, line] of lines.entries()) {
      console.log(`   ${paint(2, (index === 0 ? label : "").padEnd(LABEL_WIDTH))} ${paint(colour, line)}`);
    }
  }
}
