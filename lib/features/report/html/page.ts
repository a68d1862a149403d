/** A report as one page that runs no script and loads nothing. */
import { sha256 } from "@noble/hashes/sha2.js";
import { duration, plural } from "../../../base/text.ts";
import type { Report } from "../report.ts";
import { capitalised, momentOf, totals } from "../wording.ts";
import { changeGroup, counts } from "./diff.ts";
import { Markup, markup, type MarkupPart, prose } from "./markup.ts";
import { callRow, findingRow, pill, reviewRow, rows, runRow, sentences, time, timeline, workCard } from "./sections.ts";
import { STYLE } from "./style.ts";

interface PageSection {
  id: string;
  title: string;
  body: MarkupPart;
}

export function renderHtml(report: Report): string {
  const styleHash = btoa(String.fromCharCode(...sha256(new TextEncoder().encode(STYLE))));
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'`;
  const sections = sectionsOf(report).filter(({ body }) => Array.isArray(body) ? body.length : body);
  const hasTimeline = report.timeline.length > 0;
  return markup`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${policy}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <title>${report.title} · Belay</title>
      <style>${new Markup(STYLE)}</style>
    </head>
    <body>
      ${header(report)}
      <nav aria-label="Sections">
        ${sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`)}
        ${hasTimeline && markup`<a class="narrow-only" href="#timeline">Timeline</a>`}
      </nav>
      <div class="columns">
        <main>${
    sections.map(({ id, title, body }) => markup`<section id="${id}"><h2>${title}</h2>${body}</section>`)
  }</main>
        ${hasTimeline && markup`<aside id="timeline"><h2>Timeline</h2>${timeline(report.timeline)}</aside>`}
      </div>
      <footer>Recorded by Belay in the session <code>${report.session}</code>. Secrets are masked.</footer>
    </body>
    </html>`.source;
}

function header(report: Report): Markup {
  const { subject, project, branch, harness, standing, startedAt, endedAt, runs, findings, calls } = report;
  const total = totals(report.changes);
  const failed = runs.filter(({ hasPassed }) => !hasPassed).length;
  const open = findings.filter(({ state }) => state === "open").length;
  const allowed = calls.filter(({ state }) => state === "allowed").length;
  const figure = (title: string, value: number, remark: MarkupPart) =>
    markup`<div><dt>${title}</dt><dd><b>${value}</b> ${value > 0 && remark}</dd></div>`;
  const facts = [harness, momentOf(startedAt), duration(endedAt - startedAt)];
  return markup`<header>
    <p class="eyebrow"><b>Belay</b> <span>${capitalised(subject)} report</span> <span>${project}</span>
      ${branch && markup`<code>${branch}</code>`}</p>
    <h1>${prose(report.title)}</h1>
    <p class="facts">${pill(standing)} ${facts.map((fact) => markup`<span>${fact}</span>`)}</p>
    <dl class="figures card">
      ${figure("Files changed", total.files, counts(total))}
      ${figure("Check runs", runs.length, failed ? `${failed} failed` : "none failed")}
      ${figure("Findings", findings.length, open ? `${open} open` : "none open")}
      ${figure("Held calls", calls.length, allowed > 0 && `${allowed} allowed`)}
    </dl>
  </header>`;
}

function sectionsOf(report: Report): PageSection[] {
  const { open, asked, work, changes, runs, findings, reviews, assumptions, calls, checkpoints, gaps } = report;
  const prompts = asked.map(({ at, text }) =>
    markup`<blockquote class="card">${time(at)}<p class="words">${prose(text)}</p></blockquote>`
  );
  const saved = rows(
    checkpoints,
    ({ id, at, why }) => markup`<div class="line"><code>${id}</code> <span>${prose(why)}</span> ${time(at)}</div>`,
  );
  const foldedCheckpoints = saved && markup`<details class="more">
    <summary>${plural(checkpoints.length, "checkpoint")}, for <code>belay checkpoint restore</code></summary>${saved}
  </details>`;
  return [
    { id: "open", title: "Still open", body: open.length > 0 && markup`<div class="callout">${sentences(open)}</div>` },
    { id: "asked", title: "Asked", body: prompts },
    { id: "plan", title: "Plan", body: work.map(workCard) },
    { id: "changes", title: "Changes", body: changes.map(changeGroup) },
    { id: "checks", title: "Checks", body: rows(runs, runRow) },
    { id: "findings", title: "Findings", body: rows(findings, findingRow) },
    { id: "reviews", title: "Reviews", body: rows(reviews, reviewRow) },
    { id: "assumptions", title: "Assumptions", body: rows(assumptions, prose) },
    { id: "calls", title: "Held calls", body: rows(calls, callRow) },
    { id: "checkpoints", title: "Checkpoints", body: foldedCheckpoints },
    { id: "gaps", title: "Not in this report", body: rows(gaps, prose) },
  ];
}
