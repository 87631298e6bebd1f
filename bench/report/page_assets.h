/* The style and the script of index.html, which loads nothing. */
#ifndef BENCH_REPORT_PAGE_ASSETS_H
#define BENCH_REPORT_PAGE_ASSETS_H

static const char page_style[] =
    "body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;\n"
    "       max-width: 1400px; margin: 2em auto; padding: 0 1.5em; overflow-wrap: break-word }\n"
    "p, ul { max-width: 62em }\n"
    "h2 { margin-top: 1.5em; border-bottom: 1px solid #ccc }\n"
    "h3 { font-size: 1em; margin: 1.5em 0 .4em }\n"
    "nav { display: flex; flex-wrap: wrap; gap: .2em 1.2em }\n"
    "a { color: #0072b2 }\n"
    "pre { background: #f4f4f4; padding: .5em .8em; margin: .3em 0; overflow: auto }\n"
    ".table { overflow: auto; max-height: 36em; margin-bottom: 1em }\n"
    "table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .15em .6em; text-align: right }\n"
    "td { white-space: nowrap }\n"
    ".text { text-align: left }\n"
    "thead, tfoot { position: sticky; top: 0; bottom: 0; background: #e9eef2 }\n"
    "th { vertical-align: bottom }\n"
    ".group { text-align: center }\n"
    ".first { border-left: 1px solid #bbb }\n"
    "section { display: grid; gap: 0 3em; margin-top: 1em; align-items: start;\n"
    "          grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)) }\n"
    "th button { all: unset; cursor: pointer }\n"
    "th button:focus-visible { outline: 2px solid #0072b2 }\n"
    "th[aria-sort=ascending] button::after { content: '\\a0\\25b4' }\n"
    "th[aria-sort=descending] button::after { content: '\\a0\\25be' }\n"
    "tbody tr:nth-child(even) { background: #f7f7f7 }\n"
    ".figures { display: grid; gap: 1.5em; margin-top: 1.5em;\n"
    "           grid-template-columns: repeat(auto-fill, minmax(min(600px, 100%), 1fr)) }\n"
    "figure { margin: 0 }\n"
    "img { width: 100% }\n"
    "figcaption { color: #666; font-size: 12px; text-align: center }\n";

/* A cell sorts by its first number, with milliseconds as seconds; cells without one go last. */
static const char page_script[] =
    "const names = new Intl.Collator('en', {numeric: true});\n"
    "function amount(text) {\n"
    "  const found = /^[<>]? ?(-?[0-9.]+(?:e[-+]?[0-9]+)?)( ms)?/.exec(text);\n"
    "  return found ? found[1] / (found[2] ? 1000 : 1) : NaN;\n"
    "}\n"
    "for (const {parentNode: head} of document.querySelectorAll('th button')) head.onclick = () => "
    "{\n"
    "  const sign = head.getAttribute('aria-sort') == 'ascending' ? -1 : 1;\n"
    "  for (const other of head.parentNode.cells) other.removeAttribute('aria-sort');\n"
    "  head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');\n"
    "  const body = head.closest('table').tBodies[0], isText = head.className == 'text';\n"
    "  const lines = [...body.rows].map(row => {\n"
    "    const text = row.cells[head.cellIndex].textContent;\n"
    "    return {row, text, number: isText ? NaN : amount(text)};\n"
    "  });\n"
    "  lines.sort((a, b) => isNaN(a.number) - isNaN(b.number) ||\n"
    "                       sign * (a.number - b.number || names.compare(a.text, b.text)));\n"
    "  body.textContent = '';\n"
    "  for (const line of lines) body.append(line.row);\n"
    "};\n";

#endif
