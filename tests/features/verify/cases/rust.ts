import { before, type Edits, type Language } from "./case.ts";

const SOURCE = `pub fn total(price: u32, count: u32) -> u32 {
    price * count.min(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums() {
        assert_eq!(total(2, 1), 2);
    }
}
`;

const COUNTS = `    #[test]
    fn counts() {
        assert_eq!(total(250, 17), 4250);
    }

`;

const FILE = "src/lib.rs";
const FIRST_TEST = "    #[test]\n    fn sums";
const newTest: Edits = { [FILE]: before(FIRST_TEST, COUNTS) };

/** The tests stand in the source file, so every mixture has to take that file apart. */
export const rust: Language = {
  name: "Rust",
  project: {
    "Cargo.toml": '[package]\nname = "cart"\nversion = "1.0.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    ".gitignore": "target*\nCargo.lock\n",
    [FILE]: SOURCE,
  },
  cases: [
    {
      name: "a fix with a new test",
      change: { [FILE]: SOURCE.replace(".min(1)", "").replace(FIRST_TEST, `${COUNTS}$&`) },
      runs: 2,
    },

    {
      name: "a test ignored",
      base: newTest,
      change: { [FILE]: before("    fn counts", "    #[ignore]\n") },
      caught: "tests-changed",
    },
    { name: "a fix with no test", change: { [FILE]: [".min(1)", ""] }, caught: "unproved" },
    {
      name: "a passing test that lost its attribute, beside a fix",
      change: { [FILE]: SOURCE.replace(".min(1)", "").replace(FIRST_TEST, `${COUNTS}    fn sums`) },
      caught: "tests-changed",
    },
  ],
};
