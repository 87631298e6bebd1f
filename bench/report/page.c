#include "report/page.h"

#include "report/page_assets.h"
#include "support/files.h"

static const char *markdown_escaped(const char *text) {
    char *escaped = pool_array(2 * strlen(text) + 1, 1), *end = escaped;
    for (const char *letter = text_on_one_line(text); *letter; *end++ = *letter++)
        if (strchr("\\`*_[]<|&~$#", *letter))
            *end++ = '\\';
    return escaped;
}

/* Inside a quoted attribute too. */
static void put_html(const char *text, FILE *out) {
    for (text = text_as_utf8(text); *text; text++)
        if (strchr("&<>\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc_unlocked((unsigned char)*text < ' ' ? ' ' : *text, out);
}

static void put_element(const char *tag, const char *text, FILE *out) {
    fprintf(out, "<%s>", tag);
    put_html(text, out);
    fprintf(out, "</%s>\n", tag);
}

page page_open(output *report, const char *title, texts contents) {
    page document = {report, output_path(report, "summary", "md"),
                     output_path(report, "index", "html")};
    document.markdown = file_create(document.markdown_path);
    FILE *html = document.html = file_create(document.html_path);
    fprintf(document.markdown, "# %s\n", markdown_escaped(title));
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          html);
    put_element("title", title, html);
    fprintf(html, "<style>%s</style>\n", page_style);
    put_element("h1", title, html);
    fputs("<nav>\n", html);
    EACH (section, contents) {
        fprintf(html, "<a href=\"#section-%td\">", section - contents.items + 1);
        put_html(*section, html);
        fputs("</a>\n", html);
    }
    fputs("</nav>\n", html);
    return document;
}

void page_close(page *document) {
    fprintf(document->html, "<script>%s</script>\n</html>\n", page_script);
    file_close(document->markdown, document->markdown_path);
    file_close(document->html, document->html_path);
}

void page_section(page *document, const char *title) {
    fprintf(document->markdown, "\n## %s\n", markdown_escaped(title));
    fprintf(document->html, "<h2 id=\"section-%zu\">", ++document->sections);
    put_html(title, document->html);
    fputs("</h2>\n", document->html);
}

void page_paragraph(page *document, const char *text) {
    fprintf(document->markdown, "\n%s\n", markdown_escaped(text));
    put_element("p", text, document->html);
}

void page_list(page *document, texts items) {
    if (!items.count)
        return;
    fputc('\n', document->markdown);
    fputs("<ul>\n", document->html);
    EACH (item, items) {
        fprintf(document->markdown, "- %s\n", markdown_escaped(*item));
        put_element("li", *item, document->html);
    }
    fputs("</ul>\n", document->html);
}

void page_commands(page *document, texts lines) {
    fputc('\n', document->markdown);
    EACH (line, lines) {
        /* Unlike a fence, an indent cannot be closed by what is in it. */
        fprintf(document->markdown, "    %s\n", text_on_one_line(*line));
        put_element("pre", *line, document->html);
    }
}

void page_heading(page *document, const char *title) {
    fprintf(document->markdown, "\n### %s\n", markdown_escaped(title));
    put_element("h3", title, document->html);
}

/* Markdown has one line of headings, so a group's name goes before its first column's. */
static void put_markdown_line(const grouped_table *table, const texts *line,
                              const column_look *looks, FILE *out) {
    const bool is_header = line == table->cells.items;
    const char *named = NULL;
    for (size_t c = 0; c < line->count; c++) {
        if (!looks[c].used)
            continue;
        const char *group = is_header && table->groups.count ? table->groups.items[c] : "",
                   *stars = grouped_is_bold(table, line, c) ? "**" : "";
        fprintf(out, "| %s%s%s%s ",
                group != named ? text_around("", markdown_escaped(group), ": ") : "", stars,
                markdown_escaped(line->items[c]), stars);
        named = group;
    }
    fputs("|\n", out);
    for (size_t c = 0; is_header && c < line->count; c++)
        fputs(!looks[c].used ? "" : looks[c].left ? "|---" : "|--:", out);
    fputs(is_header ? "|\n" : "", out);
}

static void put_html_groups(const grouped_table *table, const column_look *looks, FILE *out) {
    fputs("<tr>", out);
    for (size_t c = 0; c < table->groups.count; c = grouped_end(table, c))
        if (grouped_span(table, c, looks)) {
            fprintf(out, "<th colspan=\"%zu\"%s>", grouped_span(table, c, looks),
                    c ? " class=\"group first\"" : "");
            put_html(table->groups.items[c], out);
            fputs("</th>", out);
        }
    fputs("</tr>\n", out);
}

static void put_html_line(const grouped_table *table, const texts *line, const column_look *looks,
                          FILE *out) {
    const bool is_header = line == table->cells.items;
    const char *group = table->groups.count ? table->groups.items[0] : NULL;
    fputs("<tr>", out);
    for (size_t c = 0; c < line->count; c++) {
        if (!looks[c].used)
            continue;
        const bool opens_group = group && group != table->groups.items[c],
                   bold = grouped_is_bold(table, line, c);
        group = opens_group ? table->groups.items[c] : group;
        fprintf(out, "<%s%s>%s", is_header ? "th" : "td",
                looks[c].left ? " class=\"text\""
                : opens_group ? " class=\"first\""
                              : "",
                is_header ? "<button>"
                : bold    ? "<strong>"
                          : "");
        put_html(line->items[c], out);
        fputs(is_header ? "</button></th>" : bold ? "</strong></td>" : "</td>", out);
    }
    fputs("</tr>\n", out);
}

void page_table(page *document, const char *title, const char *caption, grouped_table table) {
    const grid *cells = &table.cells;
    if (cells->count < 2)
        return;
    FILE *html = document->html;
    if (*title)
        page_heading(document, title);
    if (*caption)
        page_paragraph(document, caption);
    const column_look *looks = grouped_looks(&table);
    fputc('\n', document->markdown);
    fputs("<div class=\"table\"><table>\n<thead>", html);
    if (table.groups.count)
        put_html_groups(&table, looks, html);
    const size_t mark = pool_mark();
    EACH (line, *cells) {
        if (table.has_total && line == &cells->items[cells->count - 1])
            fputs("</tbody>\n<tfoot>", html);
        put_markdown_line(&table, line, looks, document->markdown);
        put_html_line(&table, line, looks, html);
        if (line == cells->items)
            fputs("</thead>\n<tbody>\n", html);
        pool_release(mark);
    }
    fprintf(html, "</%s></table></div>\n", table.has_total ? "tfoot" : "tbody");
}

/* As an image, a drawing has ids of its own and runs no script. */
static void put_figure(const page *document, const char *name) {
    size_t mark = pool_mark();
    fprintf(document->markdown, "\n![%s](%s.png)\n", name, name);
    fprintf(document->html, "<figure><img alt=\"%s\" src=\"data:image/svg+xml,", name);
    for (const char *at = file_glimpse(text_format("%s/%s.svg", document->report->folder, name));
         *at; at++)
        if (strchr("%#\"&<>", *at) || (unsigned char)*at > '~')
            fprintf(document->html, "%%%02X", (unsigned char)*at);
        else
            fputc_unlocked((unsigned char)*at < ' ' ? ' ' : *at, document->html);
    fprintf(document->html, "\"><figcaption>%s.pdf</figcaption></figure>\n", name);
    pool_release(mark);
}

void page_figures(page *document, size_t first, size_t end) {
    fputs("<div class=\"figures\">\n", document->html);
    for (const figure *each = document->report->figures.items + first; first < end; first++, each++)
        if (each->drawn)
            put_figure(document, each->name);
    fputs("</div>\n", document->html);
}

void page_finding(page *document, const char *title, size_t section, texts paragraphs,
                  const figure *shown) {
    fprintf(document->markdown, "\n### %s\n", markdown_escaped(title));
    fprintf(document->html, "<section><div><h3><a href=\"#section-%zu\">", section);
    put_html(title, document->html);
    fputs("</a></h3>\n", document->html);
    EACH (paragraph, paragraphs)
        page_paragraph(document, *paragraph);
    fputs("</div>\n", document->html);
    if (shown)
        put_figure(document, shown->name);
    fputs("</section>\n", document->html);
}
