#include "report/latex.h"

#include "report/comparison_tables.h"
#include "report/paper_table.h"
#include "report/tables.h"
#include "support/files.h"

/* A longer table is a longtable, which breaks across pages. */
enum { MOST_ON_A_PAGE = 32 };

/* Groups beyond so many columns go into a further table, below the first. */
enum { MOST_GROUPED_COLUMNS = 15 };

#define PLUS_MINUS "\u00B1"

/* pdfLaTeX stops at a letter that its fonts lack, so such a one is spelt as its code instead. */
#define LETTER_MACRO                                                                               \
    "\\providecommand\\hbletter[2]{\\ifdefined\\Umathchar#1\\else"                                 \
    "\\ifcsname u8:\\detokenize{#1}\\endcsname#1\\else[U+#2]\\fi\\fi}%\n"

static const char *const escapes[128] = {['\\'] = "\\textbackslash{}",
                                         ['~'] = "\\textasciitilde{}",
                                         ['^'] = "\\textasciicircum{}",
                                         ['<'] = "\\textless{}",
                                         ['>'] = "\\textgreater{}",
                                         ['|'] = "\\textbar{}",
                                         ['"'] = "\\texttt{\\char34}",
                                         ['`'] = "\\`{}",
                                         ['\''] = "'{}",
                                         ['['] = "{[}",
                                         ['*'] = "{*}",
                                         ['&'] = "\\&",
                                         ['%'] = "\\%",
                                         ['$'] = "\\$",
                                         ['#'] = "\\#",
                                         ['_'] = "\\_",
                                         ['{'] = "\\{",
                                         ['}'] = "\\}"};

/* Returns the bytes that it took. */
static size_t put_wide_letter(const unsigned char *bytes, FILE *out) {
    const size_t length = *bytes >= 0xF0 ? 4 : *bytes >= 0xE0 ? 3 : 2;
    unsigned code = *bytes & 0x7FU >> length;
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3FU);
    fprintf(out, "\\hbletter{%.*s}{%04X}", (int)length, (const char *)bytes, code);
    return length;
}

static void put_text(const char *text, FILE *out) {
    for (const unsigned char *at = (const unsigned char *)text_as_utf8(text); *at; at++)
        if (text_starts((const char *)at, PLUS_MINUS))
            fputs("$\\pm$", out), at += strlen(PLUS_MINUS) - 1;
        else if (*at >= COUNT(escapes))
            at += put_wide_letter(at, out) - 1;
        else if (escapes[*at])
            fputs(escapes[*at], out);
        else if (strchr("-,", *at) && at[1] == *at)
            fprintf(out, "%c{}", *at);
        else
            fputc_unlocked(*at < ' ' || *at == 0x7F ? ' ' : *at, out);
}

static void put_groups(const grouped_table *table, const column_look *looks, FILE *out) {
    texts rules = {0};
    for (size_t c = 0, place = 1; c < table->groups.count; c = grouped_end(table, c)) {
        const size_t span = grouped_span(table, c, looks);
        if (!span)
            continue;
        fprintf(out, "%s\\multicolumn{%zu}{c}{", place > 1 ? " & " : "", span);
        put_text(table->groups.items[c], out);
        fputc('}', out);
        if (*table->groups.items[c])
            APPEND(rules, text_format("\\cmidrule(lr){%zu-%zu}", place, place + span - 1));
        place += span;
    }
    fprintf(out, " \\\\\n%s\n", text_join(rules, ""));
}

static void put_line(const grouped_table *table, const texts *line, const column_look *looks,
                     FILE *out) {
    const char *divider = "";
    for (size_t c = 0; c < line->count; c++) {
        if (!looks[c].used)
            continue;
        const bool bold = grouped_is_bold(table, line, c);
        fputs(divider, out);
        /* After a rule, an opening bracket would be read as its argument. */
        fputs(bold ? "\\textbf{" : !*divider && *line->items[c] == '(' ? "{}" : "", out);
        put_text(line->items[c], out);
        fputs(bold ? "}" : "", out);
        divider = " & ";
    }
    fputs(" \\\\\n", out);
}

static void put_table(const grouped_table *table, const column_look *looks, const char *kind,
                      FILE *out) {
    const grid *cells = &table->cells;
    fprintf(out, "\\begin{%s}{", kind);
    for (size_t c = 0; c < cells->items[0].count; c++)
        fputs(!looks[c].used ? "" : looks[c].left ? "l" : "r", out);
    fputs("}\n\\toprule\n", out);
    if (table->groups.count)
        put_groups(table, looks, out);
    EACH (line, *cells) {
        if (table->has_total && line == &cells->items[cells->count - 1])
            fputs("\\midrule\n", out);
        put_line(table, line, looks, out);
        if (line == cells->items)
            fputs(same(kind, "longtable") ? "\\midrule\n\\endhead\n" : "\\midrule\n", out);
    }
    fprintf(out, "\\bottomrule\n\\end{%s}\n", kind);
}

static void save_table(const grouped_table *table, const char *path) {
    FILE *out = file_create(path);
    const column_look *all = grouped_looks(table);
    const size_t width = table->cells.items[0].count,
                 leading = table->groups.count ? grouped_end(table, 0) : width;
    const bool is_long = table->cells.count > MOST_ON_A_PAGE;
    fprintf(out, "%% Needs \\usepackage[T1]{fontenc} and \\usepackage{booktabs%s}.\n%s",
            is_long ? ",longtable" : "", LETTER_MACRO);
    size_t first = leading;
    do {
        size_t end = grouped_end(table, first);
        while (end < width && grouped_end(table, end) - first <= MOST_GROUPED_COLUMNS)
            end = grouped_end(table, end);
        column_look *looks = pool_array(width, sizeof *looks);
        for (size_t c = 0; c < width; c++)
            looks[c] = c < leading || (c >= first && c < end) ? all[c] : (column_look){0};
        fputs(first > leading ? "\\par\\medskip\n" : "", out);
        put_table(table, looks, is_long ? "longtable" : "tabular", out);
        first = end;
    } while (first < width);
    file_close(out, path);
}

typedef struct document {
    output *report;
    FILE *out;
} document;

static void add_table(const document *latex, const char *stem, const char *name,
                      grouped_table table) {
    if (table.cells.count < 2)
        return;
    const char *path = output_path(latex->report, text_format("%s_%s", stem, name), "tex");
    save_table(&table, path);
    fprintf(latex->out, "{\\footnotesize\\input{%s}\\par}\\bigskip\n", basename(path));
}

static void add_text(const document *latex, const char *name, const char *text) {
    const char *path = output_path(latex->report, name, "tex");
    FILE *out = file_create(path);
    fputs(LETTER_MACRO, out);
    put_text(text, out);
    fputc('\n', out);
    file_close(out, path);
    fprintf(latex->out, "\\input{%s}\\par\\medskip\n", basename(path));
}

static void add_heading(const document *latex, const char *kind, const char *title) {
    fprintf(latex->out, "\\%s*{", kind);
    put_text(title, latex->out);
    fputs("}\n", latex->out);
}

static void add_experiment(const document *latex, const experiment_results *gathered) {
    const size_t mark = pool_mark();
    const matrix results = matrix_of(gathered, NULL);
    add_heading(latex, "section", gathered->name);
    if (results.cells && results.lines.count)
        add_text(latex, text_format("%s_caption", gathered->stem), paper_table_caption(&results));
    add_table(latex, gathered->stem, "table", paper_table_of(&results));
    pool_release(mark);
    const comparisons compared = comparisons_of(gathered);
    const texts conclusions = conclusions_of(compared);
    if (conclusions.count)
        add_text(latex, text_format("%s_conclusions", gathered->stem), text_join(conclusions, " "));
    add_table(latex, gathered->stem, "ranks", (grouped_table){table_of_ranks(compared)});
    add_table(latex, gathered->stem, "pairs", (grouped_table){table_of_pairs(compared)});
    for (question asked = 0; asked < QUESTION_COUNT; asked++, pool_release(mark)) {
        const experiment_results part = results_asking(gathered, asked);
        if (part.summaries.count)
            add_heading(latex, "subsection", heading_of_scores(asked));
        add_table(latex, part.stem, "scores", (grouped_table){table_of_scores(&part, NULL)});
        add_table(latex, part.stem, "times", (grouped_table){table_of_times(&part)});
    }
}

void latex_write(output *report, results_list gathered, const char *setup) {

    const char *path = output_path(report, "report", "tex");
    FILE *out = file_create(path);
    const document latex = {report, out};
    fputs(
        "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n"
        "\\usepackage[a4paper,landscape,margin=15mm]{geometry}\n\\usepackage{booktabs,longtable}\n"
        "\\setlength\\parindent{0pt}\\setlength\\LTleft{0pt}\n\\begin{document}\n"
        "\\section*{Set-up}\n",
        out);
    add_text(&latex, "setup", setup);
    EACH (each, gathered)
        add_experiment(&latex, each);
    fputs("\\end{document}\n", out);
    file_close(out, path);
}
