/** The parts of the page that list things. */
import { clip } from "../../../base/text.ts";
import type {
  ReportedCall,
  ReportedFinding,
  ReportedItem,
  ReportedReview,
  ReportedRun,
  ReportedWork,
  Standing,
  TimelineEvent,
} from "../report.ts";
import { acceptanceTitle, CALL_STATES, dayOf, FINDING_STATES, runFacts, timeOf, workLabel } from "../wording.ts";
import { type Markup, markup, type MarkupPart, prose } from "./markup.ts";

const LONGEST_DETAIL = 160;
const FINDING_TONES = { open: "warn", reviewer: "good", user: "good", gone: "plain" } as const;

export const pill = ({ label, tone }: Standing): Markup => markup`<span class="pill ${tone}">${label}</span>`;

export const time = (at: number): Markup => markup`<time datetime="${new Date(at).toISOString()}">${timeOf(at)}</time>`;

export const sentences = (texts: string[]): Markup =>
  markup`<ul class="plain-list">${texts.map((text) => markup`<li>${prose(text)}</li>`)}</ul>`;

/** One card with a row for each item, or nothing if there is none. */
export function rows<T>(items: T[], row: (item: T) => MarkupPart): MarkupPart {
  return items.length > 0 && markup`<ul class="card rows">${items.map((item) => markup`<li>${row(item)}</li>`)}</ul>`;
}

export function timeline(events: TimelineEvent[]): Markup {
  const items = events.map(({ at, kind, tone, title, detail }, index) => {
    const isNewDay = index > 0 && dayOf(at) !== dayOf(events[index - 1]?.at ?? at);
    return markup`${isNewDay && markup`<li class="day">${dayOf(at)}</li>`}
      <li class="${kind} ${tone}">${time(at)}<div>
        <span class="what">${prose(title)}</span>
        ${detail && markup`<p>${prose(clip(detail, LONGEST_DETAIL))}</p>`}
      </div></li>`;
  });
  return markup`<ol class="timeline">${items}</ol>`;
}

export function workCard(work: ReportedWork): Markup {
  const { title, standing, steps, acceptance, notes } = work;
  const item = ({ text, state, note }: ReportedItem) =>
    markup`<li class="${state}">${prose(text)} ${note && markup`<span class="muted">${prose(note)}</span>`}</li>`;
  const part = (heading: string, items: ReportedItem[]) =>
    items.length > 0 && markup`<h4>${heading}</h4><ul class="items">${items.map(item)}</ul>`;
  return markup`<article class="card padded">
    <h3><span class="label">${workLabel(work)}</span> ${prose(title)} ${pill(standing)}</h3>
    ${part("Steps", steps)}
    ${part(acceptanceTitle(work), acceptance)}
    ${notes.length > 0 && markup`<h4>At the close</h4>${sentences(notes)}`}
  </article>`;
}

export function runRow(run: ReportedRun): Markup {
  const { at, name, hasPassed, command, failures, output } = run;
  const result = pill(hasPassed ? { label: "passed", tone: "good" } : { label: "failed", tone: "bad" });
  return markup`<div class="line">${result} <b>${name}</b> ${command && markup`<code>${command}</code>`}
      <span class="muted">${runFacts(run)}</span> ${time(at)}</div>
    ${failures.map(({ test, message }) => markup`<pre><b>${test}</b>${message && `\n${message}`}</pre>`)}
    ${output && markup`<pre>${output}</pre>`}`;
}

export function findingRow({ kind, path, message, state }: ReportedFinding): Markup {
  const result = pill({ label: FINDING_STATES[state], tone: FINDING_TONES[state] });
  return markup`<div class="line">${result} <b>${kind}</b> ${path && markup`<code>${path}</code>`}</div>
    <p>${prose(message)}</p>`;
}

export function reviewRow({ at, subject, verdict, reasons }: ReportedReview): Markup {
  const result = pill(verdict === "PASS" ? { label: "passed", tone: "good" } : { label: "failed", tone: "bad" });
  return markup`<div class="line">${result} <b>Review of the ${subject}</b> ${time(at)}</div>
    ${reasons && markup`<p class="words">${prose(reasons)}</p>`}`;
}

export function callRow({ at, rule, state, happened, times }: ReportedCall): Markup {
  const result = pill({ label: CALL_STATES[state], tone: state === "refused" ? "bad" : "warn" });
  return markup`<div class="line">${result} <b>${rule}</b>
      ${times > 1 && markup`<span class="muted">${times} times</span>`} ${time(at)}</div>
    <p>${prose(happened)}</p>`;
}
