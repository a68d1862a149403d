/** A program that runs the hooks in a harness's settings, with payloads and tools of its own. Belay does not guard it. */
export interface Borrower {
  /** What its makers call it, and the name under which its calls are noted. */
  title: string;
  /** Its folder in the home folder, which shows that it is installed. */
  folder: string;
  /** How the user keeps it from loading the hooks, as a clause in the imperative. */
  howToStop: string;
  isCaller(payload: unknown): boolean;
  /** Whether the answer to this payload can bring the user a notice. */
  canTell(payload: unknown): boolean;
  /** The answer that lets it go on as if there were no hook. */
  encode(payload: unknown, notice?: string): object | undefined;
}
