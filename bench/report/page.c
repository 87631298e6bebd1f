#include "report/page.h"

#include "report/page_assets.h"
#include "support/files.h"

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

void page_table(page *document, const char *caption, const grid *table) {
    if (table->count < 2)
        return;
    FILE *html = document->html;
    fprintf(document->markdown, "\n%s:\n\n", markdown_escaped(caption));
    grid_print_markdown(table, document->markdown);
    put_element("h3", caption, html);
    fputs("<div class=\"table\"><table>\n<thead>", html);
    const column_look *looks = grid_looks(table);
    EACH (line, *table) {
        bool header = line == table->items;
        fputs("<tr>", html);
        for (size_t c = 0; c < line->count; c++) {
            if (!looks[c].used)
                continue;
            fprintf(html, "<%s%s>%s", header ? "th" : "td", looks[c].left ? " class=\"text\"" : "",
                    header ? "<button>" : "");
            put_html(line->items[c], html);
            fputs(header ? "</button></th>" : "</td>", html);
        }
        fputs(header ? "</tr></thead>\n<tbody>\n" : "</tr>\n", html);
    }
    fputs("</tbody></table></div>\n", html);
}

/* As an image, a drawing has ids of its own and runs no script. */
static void embed_drawing(const page *document, const char *name) {
    size_t mark = pool_mark();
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
        if (each->drawn) {
            fprintf(document->markdown, "\n![%s](%s.png)\n", each->name, each->name);
            embed_drawing(document, each->name);
        }
    fputs("</div>\n", document->html);
}
