/** The style sheet of a page with tables and plots. */
import { markup } from "../../present/markup";

export const STYLE = markup`
:root { color-scheme: light dark; --page: #fff; --ink: #1f2328; --faint: #59636e; --rule: #d8dee4; --blue: #2f6fb7; --orange: #d4570b }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --ink: #e6edf3; --faint: #9aa5b1; --rule: #333a44; --blue: #6cb0f5; --orange: #ff9b54 }
}
body { max-width: 1040px; margin: 32px auto; padding: 0 20px; font: 15px/1.5 system-ui, sans-serif; background: var(--page); color: var(--ink) }
h1 { margin-bottom: 4px; font-size: 26px }
h2 { margin: 40px 0 4px; font-size: 20px }
p { margin: 4px 0 12px; color: var(--faint) }
.row { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 12px 40px; align-items: start }
table { width: 100%; margin: 12px 0; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top }
thead { position: sticky; top: 0; background: var(--page) }
.text { text-align: left; overflow-wrap: anywhere }
.distrusted { padding-left: 28px; overflow-wrap: anywhere }
.distrusted li { margin-bottom: 12px }
.verdict { color: var(--ink); font-size: 17px }
code { font: 600 14px Menlo, Consolas, monospace }
small { display: block; color: var(--faint) }
figure { margin: 12px 0 0 }
caption, figcaption, summary { font-weight: 600; text-align: left }
summary { margin: 8px 0; cursor: pointer }
svg { width: 100%; font-size: 12px; fill: var(--faint); text-anchor: middle }
.grid { stroke: var(--rule) }
.guide { fill: none; stroke: var(--faint); stroke-dasharray: 4 4 }
.shape { fill: var(--blue); fill-opacity: .35; stroke: var(--blue) }
.quartiles { stroke: var(--ink); stroke-width: 5 }
.median { fill: none; stroke: var(--ink); stroke-width: 2 }
.mean { fill: var(--page); stroke: var(--ink); stroke-width: 2 }
.dot { fill: var(--blue); fill-opacity: .35 }
.warned { fill: var(--orange); fill-opacity: .75 }
@media (max-width: 760px) {
  body { margin-top: 16px; padding: 0 12px }
  .wide { font-size: 12px }
  .wide tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--rule) }
  .wide :is(th, td) { flex: 1 1 0; min-width: 0; padding: 2px; border: 0 }
  .wide th { font-size: 10px; min-width: min-content }
  .wide .text { flex-basis: 40% }
  .wide .text:first-child { flex-basis: 100% }
}
`;
