import type { FileDiff } from "../../../model/work_record.ts";
import type { ChangeGroup } from "../report.ts";
import { type Markup, markup, prose } from "./markup.ts";

/** A longer diff starts folded. */
const UNFOLDED_LINES = 80;
const ROW_KINDS: Record<string, string> = { "+": "add", "-": "del" };
const STATUS_WORDS = { added: "new", removed: "deleted", changed: "" };

export function changeGroup({ label, title, isUndone, files }: ChangeGroup): Markup {
  return markup`<div class="group">
    <h3><span class="label">${label}</span> ${prose(title)} ${
    isUndone && markup`<span class="pill warn">undone</span>`
  }</h3>
    ${files.map((file) => fileCard(file, isUndone))}
  </div>`;
}

export function counts({ added, removed }: Pick<FileDiff, "added" | "removed">): Markup {
  return markup`<span class="counts">${added > 0 && markup`<ins>+${added}</ins>`} ${
    removed > 0 && markup`<del>−${removed}</del>`
  }</span>`;
}

function fileCard(file: FileDiff, isUndone: boolean): Markup {
  const { path, status, hunks, note } = file;
  const isOpen = !isUndone && hunks.flatMap(({ lines }) => lines).length <= UNFOLDED_LINES;
  const word = STATUS_WORDS[status];
  return markup`<details class="file card" ${isOpen && "open"}>
    <summary><span class="path">${path}</span> ${word && markup`<span class="pill">${word}</span>`} ${
    counts(file)
  }</summary>
    ${hunks.length > 0 && markup`<table class="diff">${hunks.map(hunkRows)}</table>`}
    ${note && markup`<p class="aside">${note}</p>`}
  </details>`;
}

function hunkRows({ oldStart, newStart, lines }: FileDiff["hunks"][number]): Markup {
  let [oldNumber, newNumber] = [oldStart, newStart];
  const rows = lines.map((line) => {
    const sign = line.charAt(0);
    const numbers = markup`<th>${sign !== "+" && oldNumber++}</th><th>${sign !== "-" && newNumber++}</th>`;
    return markup`<tr class="${ROW_KINDS[sign]}">${numbers}<td>${line.slice(1)}</td></tr>\n`;
  });
  return markup`<tbody>${rows}</tbody>`;
}
