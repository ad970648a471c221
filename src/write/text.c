/* Plain text for a terminal or an e-mail. Figures become the rows that they draw. */
#include "write/monospace.h"
#include "write/plain_table.h"

enum {
    PAGE_WIDTH = 100,
    COLUMN_GAP = 2,
    BAR_WIDTH = 25,
};

typedef struct {
    const PpTable *table;
    const GArray *columns; /* PpFittedColumn */
    PpBarRange *bar_ranges;
    guint *number_widths; /* in columns with bars */
} Panel;

static void
end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ') {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append_c(out, '\n');
}

static void
start_block(GString *out)
{
    if (out->len > 1 && out->str[out->len - 2] != '\n') {
        g_string_append_c(out, '\n');
    }
}

static void
append_aligned(GString *out, const char *text, guint width, PpAlign align)
{
    guint used = pp_monospace_width(text);
    guint spare = width > used ? width - used : 0;

    pp_append_repeated(out, " ", align == PP_ALIGN_RIGHT ? spare : 0);
    g_string_append(out, text);
    pp_append_repeated(out, " ", align == PP_ALIGN_RIGHT ? 0 : spare);
}

/* Lines after the first hang under the end of `lead`. Returns the width of the longest. */
static guint
append_wrapped(GString *out, const char *lead, const char *rich)
{
    guint indent = pp_monospace_width(lead);
    g_autofree char *plain = pp_rich_plain(rich);
    g_autoptr(GPtrArray) lines = pp_monospace_wrap(plain, PAGE_WIDTH - indent);
    guint longest = 0;

    for (guint i = 0; i < lines->len; i++) {
        append_aligned(out, i == 0 ? lead : "", indent, PP_ALIGN_LEFT);
        g_string_append(out, lines->pdata[i]);
        end_line(out);
        longest = MAX(longest, indent + pp_monospace_width(lines->pdata[i]));
    }
    return longest;
}

static const PpFittedColumn *
panel_column(const Panel *panel, guint position)
{
    return &g_array_index(panel->columns, PpFittedColumn, position);
}

static GPtrArray *
cell_lines(const Panel *panel, guint row, guint position)
{
    const PpFittedColumn *fitted = panel_column(panel, position);
    const PpCell *cell = pp_table_cell(panel->table, row, fitted->index);
    PpCellsKind kind = pp_table_column(panel->table, fitted->index)->kind;
    g_autofree char *rich = pp_cell_wording(panel->table, row, fitted->index);
    g_autofree char *plain = pp_rich_plain(rich);
    g_autoptr(GString) text = g_string_new(NULL);
    guint number_width = panel->number_widths[position];
    guint indent = MIN(2 * pp_cell_indent(panel->table, row, fitted->index), fitted->width / 2);

    pp_append_repeated(text, PP_NBSP, indent);
    /* A row that sums others up holds a phrase, which wraps; a name is shortened. */
    if (kind == PP_CELLS_TEXT && pp_table_row(panel->table, row)->kind < PP_ROW_REST) {
        g_autofree char *shortened = pp_monospace_shorten(plain, fitted->width - indent);

        g_string_append(text, shortened);
    } else if (cell->segment_count > 0 && fitted->width > number_width + 1) {
        append_aligned(text, plain, number_width, PP_ALIGN_RIGHT);
        g_string_append(text, number_width > 0 ? " " : "");
        pp_append_block_bar(text, panel->table, cell, panel->bar_ranges[position],
                            fitted->width - number_width - 1);
    } else {
        append_aligned(text, plain, number_width, PP_ALIGN_RIGHT);
    }
    return pp_monospace_wrap(text->str, fitted->width);
}

/* `cells` holds an array of lines for each column. Labels stand on the rule below them. */
static void
append_cells(GString *out, const Panel *panel, const GPtrArray *cells, gboolean are_labels)
{
    guint height = 0;

    for (guint i = 0; i < cells->len; i++) {
        height = MAX(height, ((GPtrArray *)cells->pdata[i])->len);
    }
    for (guint line = 0; line < height; line++) {
        for (guint i = 0; i < cells->len; i++) {
            const GPtrArray *lines = cells->pdata[i];
            const PpTableColumn *column =
                pp_table_column(panel->table, panel_column(panel, i)->index);
            gboolean is_right = pp_column_is_numeric(column) && column->kind != PP_CELLS_BAR;
            guint first = are_labels ? height - lines->len : 0;
            gboolean has_line = line >= first && line - first < lines->len;

            append_aligned(out, has_line ? lines->pdata[line - first] : "",
                           panel_column(panel, i)->width,
                           is_right ? PP_ALIGN_RIGHT : PP_ALIGN_LEFT);
            pp_append_repeated(out, " ", COLUMN_GAP);
        }
        end_line(out);
    }
}

static void
append_rule(GString *out, const Panel *panel)
{
    for (guint i = 0; i < panel->columns->len; i++) {
        pp_append_repeated(out, "─", panel_column(panel, i)->width);
        pp_append_repeated(out, " ", COLUMN_GAP);
    }
    end_line(out);
}

static void
append_panel(GString *out, const Panel *panel)
{
    const PpTable *table = panel->table;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    start_block(out);
    if (table->has_header) {
        for (guint i = 0; i < panel->columns->len; i++) {
            const PpFittedColumn *fitted = panel_column(panel, i);
            g_autofree char *label = pp_rich_plain(pp_table_column(table, fitted->index)->label);

            g_ptr_array_add(cells, pp_monospace_wrap(label, fitted->width));
        }
        append_cells(out, panel, cells, TRUE);
        append_rule(out, panel);
    }
    for (guint row = 0; row < table->rows->len; row++) {
        g_ptr_array_set_size(cells, 0);
        for (guint i = 0; i < panel->columns->len; i++) {
            g_ptr_array_add(cells, cell_lines(panel, row, i));
        }
        if (pp_table_row(table, row)->kind == PP_ROW_TOTAL) {
            append_rule(out, panel);
        }
        append_cells(out, panel, cells, FALSE);
    }
}

static void
append_table(GString *out, const PpTable *table)
{
    g_autoptr(GArray) measured = pp_measure_columns(table, BAR_WIDTH);
    g_autoptr(GPtrArray) panels = pp_fit_columns(table, measured, PAGE_WIDTH, COLUMN_GAP);
    g_autofree PpBarRange *ranges = g_new0(PpBarRange, measured->len);
    g_autofree guint *widths = g_new0(guint, measured->len);
    g_autofree char *footnote = pp_table_footnote(table);

    for (guint p = 0; p < panels->len; p++) {
        Panel panel = { .table = table,
                        .columns = panels->pdata[p],
                        .bar_ranges = ranges,
                        .number_widths = widths };

        for (guint i = 0; i < panel.columns->len; i++) {
            guint column = panel_column(&panel, i)->index;
            gboolean has_bars = pp_table_column(table, column)->kind == PP_CELLS_BAR;

            ranges[i] = pp_table_bar_range(table, column);
            widths[i] = has_bars ? pp_widest_cell(table, column) : 0;
        }
        append_panel(out, &panel);
    }
    if (footnote != NULL) {
        append_wrapped(out, "", footnote);
    }
}

static void
append_heading(GString *out, const PpBlock *heading)
{
    guint width = append_wrapped(out, "", heading->text);

    if (heading->level <= 2) {
        pp_append_repeated(out, heading->level == 1 ? "=" : "-", width);
        end_line(out);
    }
}

static void
append_stat(GString *out, const PpBlock *stat)
{
    g_autofree char *value = pp_rich_plain(stat->text);
    g_autofree char *shortened = pp_monospace_shorten(value, PAGE_WIDTH / 2);
    g_autoptr(GString) lead = g_string_new(NULL);

    append_aligned(lead, shortened, 12, PP_ALIGN_RIGHT);
    append_wrapped(out, g_string_append(lead, "  ")->str, stat->detail);
}

static void
append_block(const PpWriteJob *job, GString *out, const PpBlock *block)
{
    switch (block->kind) {
    case PP_BLOCK_HEADING:
        start_block(out);
        append_heading(out, block);
        break;
    case PP_BLOCK_PARAGRAPH:
    case PP_BLOCK_CODE:
        start_block(out);
        append_wrapped(out, block->kind == PP_BLOCK_CODE ? "    " : "", block->text);
        break;
    case PP_BLOCK_LIST:
        start_block(out);
        for (guint i = 0; i < block->children->len; i++) {
            append_wrapped(out, "- ", pp_block_child(block, i)->text);
        }
        break;
    case PP_BLOCK_STAT:
        append_stat(out, block);
        break;
    case PP_BLOCK_TABLE:
        append_table(out, block->table);
        break;
    case PP_BLOCK_FIGURE: {
        g_autoptr(PpTable) rows = pp_job_tabulate(job, block->drawing);

        append_table(out, rows);
        break;
    }
    default:
        for (guint i = 0; i < block->children->len; i++) {
            if (pp_opens_run_of_stats(block, i)) {
                start_block(out);
            }
            append_block(job, out, pp_block_child(block, i));
        }
    }
}

static gboolean
write_text(const PpWriteJob *job, GString *out, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) page = g_string_new(NULL);

    append_block(job, page, job->document->header);
    append_block(job, page, job->document->body);
    append_block(job, page, job->document->footer);
    /* Once lines are broken, ordinary spaces are easier to search for. */
    for (const char *at = page->str; *at != '\0'; at++) {
        gboolean is_unbreakable = at[0] == PP_NBSP[0] && at[1] == PP_NBSP[1];

        g_string_append_c(out, is_unbreakable ? ' ' : *at);
        at += is_unbreakable;
    }
    return TRUE;
}

const PpWriter pp_text_writer = {
    .extension = "txt", .needs_document = TRUE, .medium = PP_MEDIUM_TERMINAL, .write = write_text
};
