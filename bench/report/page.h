/* The report as one document, written as summary.md and index.html at once. */
#ifndef BENCH_REPORT_PAGE_H
#define BENCH_REPORT_PAGE_H

#include "report/grouped_table.h"
#include "report/output.h"

typedef struct page {
    const output *report;
    const char *markdown_path, *html_path;
    FILE *markdown, *html;
    size_t sections;
} page;

/* `contents` are the titles of the sections to come. */
page page_open(output *report, const char *title, texts contents);
void page_close(page *document);

void page_section(page *document, const char *title);
void page_paragraph(page *document, const char *text);
void page_list(page *document, texts items);
void page_commands(page *document, texts lines);
void page_heading(page *document, const char *title);

/* Nothing, if it has no lines. The title and the caption may be "". */
void page_table(page *document, const char *title, const char *caption, grouped_table table);

/* The title leads to that section. The figure may be NULL. */
void page_finding(page *document, const char *title, size_t section, texts paragraphs,
                  const figure *shown);

/* Those of the report's figures from `first` up to `end` that were drawn. */
void page_figures(page *document, size_t first, size_t end);

#endif
