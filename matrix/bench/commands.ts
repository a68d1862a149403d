/**
 * Harmless commands in the forms that agents use: searches and git first, then test runs, with pipes and redirections in
 * about half. They are payload text, and are never run.
 */
export const EVERYDAY_COMMANDS = [
  "git status",
  "git diff --stat HEAD",
  "git log --oneline -10 -- src/m1",
  "git add src/m1/f1.ts && git status --short",
  `git commit -m "$(cat <<'EOF'\nRename the helper\n\nThe old name said nothing.\nEOF\n)"`,
  "git branch --show-current && git fetch origin 2>&1 | tail -3",
  "gh pr view 12 --json title,state --jq .state",
  "ls -la src/m1",
  'ls src/*/f1.ts 2>/dev/null || echo "none"',
  'grep -rn "value1" src --include="*.ts" | head -20',
  'grep -n "export const" src/m2/f2.ts',
  'find . -name "*.ts" -not -path "*/node_modules/*" | head -30',
  'find src -type f -name "f1*.ts" | xargs grep -l "value" | sort',
  "sed -n '1,40p' src/m3/f3.ts",
  "cat README.md | wc -l",
  "npm test 2>&1 | tail -30",
  "cd src && npx tsc --noEmit 2>&1 | head -40",
  "go test ./... -run TestHelper -count=1",
  `python3 -c "import json, sys; print(json.load(sys.stdin)['name'])" < package.json`,
  'for file in src/m4/*.ts; do echo "== $file"; head -3 "$file"; done',
];
