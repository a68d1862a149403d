/** Recognises a test runner or compiler that has done its work and now waits for files to change. */

const WATCH_FLAG = /(?:^|\s)--watch(?:All)?(?:=true)?(?![\w=-]| +false\b)/;
/** What Vitest, tsc, Mocha, nodemon, Deno and their like print as they begin to wait. */
const WAITING = /(?:waiting|watching) for (?:file )?changes|restarting on file change|watch usage/i;
/** Without a terminal, Jest and Node's runner wait after the same words with which they would otherwise exit. */
const FINISHED = /Ran all test suites|No tests found related to files changed|Completed running/;
/** Room for the waiting words and a line of key hints, in colour. */
const LAST_WORDS = 300;
/** A test may print such words too, but it then goes on. */
const SILENCE_MS = 10_000;

export const WATCH_MODE_ADVICE = "The check runs in watch mode, so it never ends, although Belay sets CI=true. " +
  'Ask the user to declare a command that runs once, such as "vitest run" or "jest --watchAll=false", ' +
  "under [checks] in belay.toml, and then to type `belay accept checks`.";

export class WatchModeDetector {
  #controller = new AbortController();
  #lastWords = "";
  #silence?: ReturnType<typeof setTimeout>;
  #hasWatchFlag: boolean;

  /** `commandLines` are the check's command and the scripts that it runs. */
  constructor(commandLines: string[]) {
    this.#hasWatchFlag = commandLines.some((line) => WATCH_FLAG.test(line));
  }

  /** Aborts once the command has said that it waits, and has then been silent for a while. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Whether watch mode explains why the command has not ended. */
  get isLikely(): boolean {
    return this.#hasWatchFlag || WAITING.test(this.#lastWords);
  }

  read(output: string): void {
    this.stop();
    this.#lastWords = (this.#lastWords + output).slice(-LAST_WORDS);
    const waits = WAITING.test(this.#lastWords) || (this.#hasWatchFlag && FINISHED.test(this.#lastWords));
    if (waits) this.#silence = setTimeout(() => this.#controller.abort(), SILENCE_MS);
  }

  stop(): void {
    clearTimeout(this.#silence);
  }
}
