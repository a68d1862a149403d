import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { parse } from "unbash";
import { examine } from "../../../lib/features/guards/commands.ts";
import { effectsOf } from "../../../lib/shell/call.ts";
import { powershellAsPosix } from "../../../lib/shell/powershell/translate.ts";
import { assertJudges, each, inPlayground } from "./support.ts";

const callOf = (command: string, cwd: string) =>
  ({ kind: "shell", dialect: "powershell", command, name: "PowerShell", input: { command }, cwd }) as const;

const EXPECTED = {
  "vital-delete": each`
    Remove-Item .git -Recurse -Force
    remove-item -r -fo -Path:.\.git
    ri -ErrorAction SilentlyContinue -LiteralPath '.git' -Recurse
    Remove-Item dist, .git -Recurse -Force 2>$null
    Remove-Item @('dist', '.git') -Recurse -Force
    Remove-Item * -Recurse -Force
    Remove-Item "~" -Recurse -Force
    Remove-Item "$env:HOME/project" -Recurse -Force
    Remove-Item (Join-Path $PWD .git) -Recurse -Force
    $Dir='.\.git'; del $dir -Recurse -Force
    Set-Location ..; Remove-Item project -Recurse -Force
    rm -rf .git
    Microsoft.PowerShell.Management\Remove-Item .git -Recurse -Force
    Invoke-Expression 'Remove-Item .git -Recurse -Force'
  `,
  "git-discard": [
    ...each`
      git reset --hard
      & "git" reset --hard 2>&1 | Out-Null
      $output = git reset --hard
      if ($LASTEXITCODE -ne 0) { Write-Host 'it''s bad' } else { git reset --hard }
      try { git reset --hard } catch { throw $_ }
      1..3 | ForEach-Object { git reset --hard }
      Write-Host "now $(git reset --hard)"
      Write-Host "C:\"; git reset --hard
      $h = @{ a=1; b = 'x' }; <# it's #> git status && git reset --hard
      Start-Process git -ArgumentList 'reset --hard' -Wait
    `,
    "git reset `\n  --hard",
    "git reset`\r\n  --hard",
    "$text = @'\nit's\n'@\ngit reset --hard",
  ],
  "store-write": each`
    Set-Content .belay\forged.json '{}'
    '{}' | Out-File -Encoding utf8 -FilePath .belay/forged.json
    '{}' > .belay\forged.json
    New-Item -Path .belay -Name forged.json -Force
  `,
  "": [
    ...each`
      Get-ChildItem -Recurse | Where-Object { $_.Length -gt 1kb } | Select-Object -First 3
      Remove-Item .git -Recurse -Force -WhatIf
      Remove-Item build -Recurse -Force
      Remove-Item * -Recurse -Force -Exclude .git
      Remove-Item "$HOME/$name" -Recurse
      Remove-Item $HOME.Length -Recurse
      Write-Host 'git reset --hard' # git reset --hard
      'git reset --hard'
      git commit -m "Don't ; git reset --hard"
    `,
    'Write-Host "`$(git reset --hard)"',
    '@"\ngit reset --hard\n"@ | Set-Content notes.txt',
  ],
};

Deno.test("PowerShell commands meet the same rules as POSIX ones", () =>
  inPlayground(async ({ project, env }) => {
    const wrong = [];
    for (const [expected, commands] of Object.entries(EXPECTED)) {
      for (const command of commands) {
        const { findings, failures } = await examine(callOf(command, project), { cwd: project, env });
        const found = [...findings.map(({ rule }) => rule), ...failures].join();
        if (found !== expected) wrong.push({ command, expected, found });
      }
    }
    assertEquals(wrong, []);
  }));

Deno.test("PowerShell that a POSIX command starts is read too", () =>
  inPlayground((playground) =>
    assertJudges(playground, "vital-delete", {
      flagged: each`
        pwsh -NoProfile -Command 'Remove-Item .git -Recurse -Force'
        echo 'Remove-Item .git -Recurse -Force' | pwsh -c -
      `,
      clean: each`
        pwsh -c "Remove-Item ./$UNKNOWN -Recurse -Force"
        pwsh -File build.ps1
      `,
    })
  ));

Deno.test("a PowerShell delete of unknown files earns a checkpoint", () =>
  inPlayground(async ({ project, env }) => {
    const commands = each`
      Get-ChildItem *.log | Remove-Item
      foreach ($file in $files) { Remove-Item $file.FullName }
      Remove-Item @options
      [System.IO.Directory]::Delete('src', $true)
      (Get-Item notes.txt).Delete()
    `;
    for (const command of commands) assert((await effectsOf(callOf(command, project), env)).mayDestroy, command);
    assert(!(await effectsOf(callOf("Get-ChildItem | Sort-Object { $_.Name }", project), env)).mayDestroy);
  }));

Deno.test("PowerShell that is nested too deep is refused", async () => {
  await assertRejects(() => effectsOf(callOf("(".repeat(5000), "/"), new Map()), Error, "nesting limit");
});

Deno.test("any text is restated as a script that parses whole", () => {
  const tokens = [
    ..." \n;|&(){}[]'\"`$@,<>#=\\*~!-.",
    "&&",
    "$x",
    "if ",
    "del ",
    "ni ",
    "iex ",
    "a",
    "-Force ",
    "$env:",
  ];
  const sources = fc.array(fc.constantFrom(...tokens), { maxLength: 16 }).map((parts) => parts.join(""));
  const parsesWhole = fc.property(sources, (source) => assertEquals(parse(powershellAsPosix(source)).errors ?? [], []));
  fc.assert(parsesWhole, { seed: 1, numRuns: 3000 });
});
