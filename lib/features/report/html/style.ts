/** The page's one style sheet. Its policy allows it by its hash, and no `style` attribute. */
export const STYLE = `
:root {
  --page: #f7f6f3; --card: #fff; --sunk: #f3f2ee; --line: #e2e0d9; --ink: #1d1f23; --muted: #62666e;
  --accent: #3b54c4; --good: #17703c; --warn: #8a5600; --bad: #b8281f;
  --good-wash: #e3f4e8; --warn-wash: #fcf0d4; --bad-wash: #fde9e6;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111317; --card: #191c22; --sunk: #22262e; --line: #2d323b; --ink: #e7e9ed; --muted: #9ba2ae;
    --accent: #93a7ff; --good: #6bd492; --warn: #ecbb5a; --bad: #ff9087;
    --good-wash: #16301f; --warn-wash: #332811; --bad-wash: #3a1d1c;
  }
}
.good { --tone: var(--good); --wash: var(--good-wash); }
.warn { --tone: var(--warn); --wash: var(--warn-wash); }
.bad { --tone: var(--bad); --wash: var(--bad-wash); }

* { box-sizing: border-box; }
h1, h2, h3, h4, p, ul, ol, dl, dd, pre, blockquote { margin: 0; padding: 0; }
html { background: var(--page); color: var(--ink); -webkit-text-size-adjust: 100%; }
body {
  max-width: 1200px; margin: 0 auto; padding: 40px 32px; overflow-wrap: anywhere;
  font: 15px/1.55 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
b { font-weight: 600; }
code { font: 0.86em var(--mono); background: var(--sunk); padding: 0.12em 0.38em; border-radius: 5px; }
time { color: var(--muted); font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
ins, del { text-decoration: none; }
ins { color: var(--good); }
del { color: var(--bad); }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
.muted, footer { color: var(--muted); font-size: 13px; }
.words { white-space: pre-wrap; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.padded { padding: 16px 18px; }
.pill {
  padding: 1px 9px; border-radius: 99px; font-size: 12px; font-weight: 600; white-space: nowrap;
  color: var(--tone, var(--muted)); background: var(--wash, var(--sunk)); display: inline-block;
}
.pill::first-letter { text-transform: uppercase; }

.eyebrow, .facts { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 10px; color: var(--muted); font-size: 14px; }
.eyebrow b { color: var(--accent); font-weight: 700; }
.eyebrow span::before { content: "/"; margin-right: 10px; opacity: 0.5; }
.facts span + span:not(:last-child)::after { content: "·"; margin-left: 10px; }
.facts .pill { font-size: 14px; padding: 3px 13px; margin-right: 4px; box-shadow: inset 0 0 0 1px var(--tone, var(--line)); }
h1 { margin: 10px 0 12px; font-size: clamp(23px, 4vw, 32px); line-height: 1.2; letter-spacing: -0.02em; font-weight: 650; }
.figures { display: grid; grid-template-columns: repeat(4, 1fr); margin-top: 22px; }
.figures > div { padding: 12px 18px; }
.figures > div + div { border-left: 1px solid var(--line); }
.figures dt, .figures dd { color: var(--muted); font-size: 13px; }
.figures b { color: var(--ink); font-size: 26px; line-height: 1.25; margin-right: 5px; }

nav {
  position: sticky; top: 0; z-index: 1; display: flex; gap: 22px; margin-top: 12px; overflow-x: auto;
  background: var(--page); border-bottom: 1px solid var(--line); scrollbar-width: none;
}
nav a { padding: 11px 0; color: var(--muted); font-size: 14px; text-decoration: none; white-space: nowrap; }
nav a:hover { color: var(--accent); }
.narrow-only { display: none; }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) 340px; gap: 0 40px; }
section, aside { padding-top: 26px; scroll-margin-top: 36px; }
section > * + * { margin-top: 10px; }
h2, h4 { color: var(--muted); font-size: 12px; font-weight: 650; letter-spacing: 0.07em; text-transform: uppercase; }
h3 { font-size: 15px; font-weight: 600; }
h3 .pill { margin-left: 4px; vertical-align: 1px; }
h4 { margin: 12px 0 3px; font-size: 11px; }
.label { color: var(--accent); margin-right: 4px; }
footer { margin-top: 40px; padding-top: 14px; border-top: 1px solid var(--line); }

.callout { padding: 12px 18px; border: 1px solid var(--warn); border-radius: 10px; background: var(--warn-wash); }
.plain-list { padding-left: 20px; }
.plain-list li::marker { color: var(--muted); }
blockquote.card { padding: 12px 18px; }
blockquote time { float: right; margin: 3px 0 0 14px; }
.items { list-style: none; }
.items li { position: relative; padding-left: 20px; }
.items li::before { content: "•"; position: absolute; left: 3px; color: var(--muted); }
.items .done::before { content: "✓"; left: 0; color: var(--good); }
.items .open::before { content: "○"; left: 0; color: var(--warn); }
.items .dropped::before { content: "✗"; left: 0; color: var(--bad); }
.callout code { background: var(--card); }
.rows { list-style: none; }
.rows > li { padding: 11px 18px; }
.rows > li + li { border-top: 1px solid var(--line); }
.rows p { margin-top: 5px; }
.rows pre {
  margin-top: 8px; padding: 8px 12px; max-height: 220px; overflow: auto; border-radius: 7px;
  background: var(--sunk); font: 12px/1.5 var(--mono); white-space: pre-wrap;
}
.line { display: flex; flex-wrap: wrap; align-items: baseline; gap: 3px 9px; }
.line time { margin-left: auto; }
.more > summary { color: var(--muted); font-size: 14px; margin-bottom: 10px; }

.group + .group { margin-top: 20px; }
.file { margin-top: 8px; overflow: hidden; }
.file summary { display: flex; align-items: center; gap: 9px; padding: 9px 14px; list-style: none; }
.file summary::-webkit-details-marker { display: none; }
.file summary::before {
  content: ""; flex: none; width: 6px; height: 6px; margin-right: 2px; rotate: -45deg;
  border: solid var(--muted); border-width: 0 1.5px 1.5px 0;
}
.file[open] summary { border-bottom: 1px solid var(--line); }
.file[open] summary::before { rotate: 45deg; margin-top: -3px; }
.path { font: 600 13px var(--mono); }
.counts { font: 600 12.5px var(--mono); white-space: nowrap; }
.file .counts { margin-left: auto; }
.aside { padding: 9px 14px; color: var(--muted); font-size: 13px; }
.diff { width: 100%; table-layout: fixed; border-collapse: collapse; font: 12.5px/1.6 var(--mono); tab-size: 2; }
.diff tbody + tbody { border-top: 7px solid var(--sunk); }
.diff th {
  width: 42px; padding: 0; color: var(--muted); font-weight: 400; text-align: right; vertical-align: top;
  white-space: nowrap; user-select: none;
}
.diff td { position: relative; padding: 0 12px 0 30px; white-space: pre-wrap; }
.diff td::before { position: absolute; left: 13px; }
.add { background: var(--good-wash); }
.del { background: var(--bad-wash); }
.add td::before { content: "+"; color: var(--good); }
.del td::before { content: "−"; color: var(--bad); }

.timeline { list-style: none; margin-top: 12px; font-size: 13.5px; line-height: 1.4; }
.timeline li { display: grid; grid-template-columns: 46px minmax(0, 1fr); }
.timeline time { padding-top: 1px; }
.timeline div { position: relative; padding: 0 0 13px 17px; border-left: 2px solid var(--line); }
.timeline li:last-child div { border-color: transparent; }
.timeline div::before {
  content: ""; position: absolute; top: 4px; left: -6px; width: 10px; height: 10px; border-radius: 50%;
  border: 2px solid var(--tone, var(--muted)); background: var(--tone, var(--page)); box-shadow: 0 0 0 3px var(--page);
}
.timeline .prompt, .timeline .change { --tone: var(--accent); }
.timeline .change div::before { border-radius: 2px; }
.timeline .what { font-weight: 600; }
.timeline .work.plain .what { color: var(--muted); font-weight: 400; }
.timeline p { color: var(--muted); font-size: 13px; }
.timeline .day { display: block; margin: 2px 0 12px; color: var(--muted); font-size: 12px; font-weight: 600; }

@media (max-width: 900px) {
  body { padding: 24px 16px; }
  .columns { grid-template-columns: minmax(0, 1fr); }
  .narrow-only { display: block; }
}
@media (max-width: 600px) {
  .diff { font-size: 11.5px; }
  .diff th { width: 32px; }
  .diff th:first-child { display: none; }
  .figures { grid-template-columns: 1fr 1fr; }
  .figures > div:nth-child(3) { border-left: 0; }
  .figures > div:nth-child(n + 3) { border-top: 1px solid var(--line); }
}
@media print {
  nav { display: none; }
}
`;
