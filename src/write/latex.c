/* Tables for \input, needing only booktabs. The author's own float gives the caption. */
#include "write/latex_inline.h"
#include "write/monospace.h"
#include "write/plain_table.h"

/* Generous for the digits and the typewriter type of the usual fonts, at \footnotesize. */
#define CHARACTER_EM 0.55
#define CHARACTER_PT (8.5 * CHARACTER_EM)

enum {
    COLUMN_GAP = 2,       /* characters: twice the \tabcolsep below */
    NARROW_PAGE_PT = 345, /* the text width of the article class and of LNCS */
    NARROW_COLUMN_PT = 240,
    LINES_PER_TABULAR = 48, /* a tabular cannot break, so a long table is several */
    MAX_TEXT_CHARACTERS = 80,
};

/* LaTeX's own underscore is a short rule. Typewriter fonts, whose spaces do not stretch, have a
 * real one, by which a name can be searched for. */
static const char settings[] =
    "\\begingroup\\footnotesize\\setlength{\\tabcolsep}{.5em}%\n"
    "\\renewcommand{\\_}{\\ifdim\\fontdimen3\\font=0pt \\symbol{95}\\else\\textunderscore\\fi"
    "\\allowbreak}%\n";

static const char placeholders[] =
    "% pdflatex prints ? for a character that it has no font for; LuaLaTeX and XeLaTeX can set "
    "it.\n"
    "\\def\\TextSymbolUnavailable#1{\\PackageWarning{perfplate}{A character has no font}?}%\n"
    "\\expandafter\\let\\csname UTFviii@undefined@err\\endcsname\\TextSymbolUnavailable\n";

typedef struct {
    GString *out;
    gboolean needs_placeholders;
    const PpTable *table;
    const GArray *columns; /* PpFittedColumn: the panel being written */
    gboolean wraps;        /* its columns of text share what the numbers leave of the line */
} Latex;

static void
append_rich(Latex *latex, const char *rich, PpStyle base)
{
    if (!pp_latex_append_rich(latex->out, rich, base)) {
        latex->needs_placeholders = TRUE;
    }
}

static const PpFittedColumn *
fitted_column(const Latex *latex, guint position)
{
    return &g_array_index(latex->columns, PpFittedColumn, position);
}

static gboolean
is_numeric(const Latex *latex, guint position)
{
    return pp_column_is_numeric(
        pp_table_column(latex->table, fitted_column(latex, position)->index));
}

/* A table that fits even a narrow column keeps its natural width. */
static gboolean
needs_wrapping(const Latex *latex)
{
    guint natural = 0;
    gboolean has_text = FALSE;

    for (guint i = 0; i < latex->columns->len; i++) {
        natural += MAX(fitted_column(latex, i)->most, fitted_column(latex, i)->width) +
                   (i > 0 ? COLUMN_GAP : 0);
        has_text = has_text || !is_numeric(latex, i);
    }
    return has_text && natural * CHARACTER_PT > NARROW_COLUMN_PT;
}

static void
append_column_types(const Latex *latex)
{
    guint reserved = (latex->columns->len - 1) * COLUMN_GAP;
    guint shared = 0;

    for (guint i = 0; i < latex->columns->len; i++) {
        if (is_numeric(latex, i)) {
            reserved += fitted_column(latex, i)->width;
        } else {
            shared += fitted_column(latex, i)->width;
        }
    }
    g_string_append(latex->out, latex->wraps ? "{\\linewidth}{@{\\extracolsep{\\fill}}" : "{@{}");
    for (guint i = 0; i < latex->columns->len; i++) {
        if (is_numeric(latex, i) || !latex->wraps) {
            g_string_append_c(latex->out, is_numeric(latex, i) ? 'r' : 'l');
        } else {
            g_string_append_printf(latex->out, "p{\\dimexpr(\\linewidth-%sem)*%u/%u\\relax}",
                                   pp_compact(reserved * CHARACTER_EM, 1).text,
                                   fitted_column(latex, i)->width, shared);
        }
    }
    g_string_append(latex->out, "@{}}\n");
}

static void
append_label(Latex *latex, guint position)
{
    const PpFittedColumn *fitted = fitted_column(latex, position);
    g_autofree char *whole = pp_rich_plain(pp_table_column(latex->table, fitted->index)->label);
    g_autofree char *label = pp_text_shorten(whole, MAX_TEXT_CHARACTERS);
    g_autoptr(GPtrArray) lines = pp_monospace_wrap(label, fitted->width);

    if (lines->len > 1) {
        g_string_append_printf(latex->out, "\\begin{tabular}[b]{@{}%c@{}}",
                               is_numeric(latex, position) ? 'r' : 'l');
    }
    for (guint i = 0; i < lines->len; i++) {
        g_string_append(latex->out, i > 0 ? "\\\\" : "");
        append_rich(latex, lines->pdata[i], PP_STYLE_PLAIN);
    }
    g_string_append(latex->out, lines->len > 1 ? "\\end{tabular}" : "");
}

static void
open_tabular(Latex *latex)
{
    g_string_append_printf(latex->out, "\\noindent\\begin{tabular%s}", latex->wraps ? "*" : "");
    append_column_types(latex);
    g_string_append(latex->out, "\\toprule\n");
    if (latex->table->has_header) {
        for (guint i = 0; i < latex->columns->len; i++) {
            /* The braces keep \toprule from taking the first label for an argument. */
            g_string_append(latex->out, i > 0 ? " & " : "{}");
            append_label(latex, i);
        }
        g_string_append(latex->out, " \\tabularnewline\n\\midrule\n");
    }
}

static void
close_tabular(const Latex *latex)
{
    g_string_append_printf(latex->out, "\\bottomrule\n\\end{tabular%s}\\par\\smallskip\n",
                           latex->wraps ? "*" : "");
}

/* Returns about how many lines the row takes. */
static guint
append_row(Latex *latex, guint row)
{
    const PpTableRow *shape = pp_table_row(latex->table, row);
    guint lines = 1;

    g_string_append(latex->out, shape->kind == PP_ROW_TOTAL ? "\\midrule\n" : "");
    for (guint i = 0; i < latex->columns->len; i++) {
        const PpFittedColumn *fitted = fitted_column(latex, i);
        g_autofree char *rich = pp_cell_wording(latex->table, row, fitted->index);
        guint indent = pp_cell_indent(latex->table, row, fitted->index);
        guint length = MIN(pp_monospace_width(rich), 4 * MAX_TEXT_CHARACTERS);

        g_string_append(latex->out, i > 0 ? " & " : "");
        if (latex->wraps && !is_numeric(latex, i) && *rich != '\0') {
            g_string_append(latex->out, "\\raggedright ");
            lines = MAX(lines, 1 + (MAX(length, 3) - 3) / fitted->width);
        }
        if (indent > 0) {
            g_string_append_printf(latex->out, "\\hspace*{%sem}", pp_compact(indent * 0.8, 1).text);
        }
        append_rich(latex, rich, pp_row_is_strong(shape) ? PP_STYLE_STRONG : PP_STYLE_PLAIN);
    }
    g_string_append(latex->out, " \\tabularnewline\n");
    return lines;
}

static void
append_panel(Latex *latex)
{
    guint lines = 0;

    latex->wraps = needs_wrapping(latex);
    open_tabular(latex);
    for (guint row = 0; row < latex->table->rows->len; row++) {
        if (lines >= LINES_PER_TABULAR) {
            close_tabular(latex);
            open_tabular(latex);
            lines = 0;
        }
        lines += append_row(latex, row);
    }
    close_tabular(latex);
}

static void
append_table(Latex *latex, const PpTable *table, double width_pt)
{
    guint room = (guint)CLAMP(width_pt / CHARACTER_PT, 20, 1000);
    g_autoptr(GArray) measured = pp_measure_columns(table, 0);
    g_autoptr(GPtrArray) panels = pp_fit_columns(table, measured, room, COLUMN_GAP);
    g_autofree char *footnote = pp_table_footnote(table);

    latex->table = table;
    for (guint i = 0; i < panels->len; i++) {
        latex->columns = panels->pdata[i];
        append_panel(latex);
    }
    if (footnote != NULL) {
        g_string_append(latex->out, "\\noindent ");
        append_rich(latex, footnote, PP_STYLE_PLAIN);
        g_string_append(latex->out, "\\par\n");
    }
}

static gboolean
write_latex(const PpWriteJob *job, GString *out, GError **error)
{
    g_autoptr(GArray) exports = pp_job_exports(job, error);

    if (exports == NULL) {
        return FALSE;
    }
    g_autoptr(GString) tables = g_string_new(NULL);
    Latex latex = { .out = tables };
    const PpPageSetup *page = &job->document->page;
    double width = page->width - 2 * page->margin;

    /* A report's own paper says nothing of the document that its tables will stand in. */
    if (page->scale != PP_SCALE_PAPER) {
        width = MIN(width, NARROW_PAGE_PT);
    }
    for (guint i = 0; i < exports->len; i++) {
        const PpExport *export = &g_array_index(exports, PpExport, i);

        if (exports->len > 1 && *export->heading != '\0') {
            g_string_append(tables, "\\medskip{\\raggedright ");
            append_rich(&latex, export->heading, PP_STYLE_STRONG);
            g_string_append(tables, "\\par}\\nobreak\\smallskip\n");
        }
        append_table(&latex, export->table, width);
    }
    g_string_append(out, "% Written by perfplate. It needs \\usepackage{booktabs}.\n");
    g_string_append(out, settings);
    g_string_append(out, latex.needs_placeholders ? placeholders : "");
    g_string_append(out, tables->str);
    g_string_append(out, "\\endgroup\n");
    return TRUE;
}

const PpWriter pp_latex_writer = {
    .extension = "tex", .needs_document = TRUE, .medium = PP_MEDIUM_DATA, .write = write_latex
};
