#include "write/plain_table.h"

#include "base/error.h"
#include "write/monospace.h"

enum {
    MAX_INDENT = 6,
    LEAST_TEXT_WIDTH = 24, /* a column of longer texts is not squeezed below this */
    MAX_LABEL_WORD = 16,
    UNIT_WIDTH = 2, /* the " s" of "Time, s" */
};

PpTable *
pp_job_tabulate(const PpWriteJob *job, const PpDrawing *drawing)
{
    const PpPageSetup *page = &job->document->page;
    PpFrame frame = pp_job_frame(job, page->width - 2 * page->margin);

    return drawing->tabulate(drawing, &frame);
}

static void
clear_export(gpointer data)
{
    pp_table_free(((PpExport *)data)->owned);
}

static void
collect_exports(const PpWriteJob *job, const PpBlock *block, const char **heading, GArray *exports)
{
    PpExport export = { .heading = *heading };

    if (block->kind == PP_BLOCK_HEADING) {
        *heading = block->text;
    } else if (block->kind == PP_BLOCK_TABLE && block->table->is_data) {
        export.table = block->table;
    } else if (block->kind == PP_BLOCK_FIGURE && job->is_lone_figure) {
        export.table = export.owned = pp_job_tabulate(job, block->drawing);
    }
    if (export.table != NULL) {
        g_array_append_val(exports, export);
    }
    for (guint i = 0; i < block->children->len; i++) {
        collect_exports(job, pp_block_child(block, i), heading, exports);
    }
}

GArray *
pp_job_exports(const PpWriteJob *job, GError **error)
{
    g_autoptr(GArray) exports = g_array_new(FALSE, FALSE, sizeof(PpExport));
    const char *heading = "";

    g_array_set_clear_func(exports, clear_export);
    collect_exports(job, job->document->body, &heading, exports);
    if (exports->len == 0) {
        pp_fail(error, PP_ERROR_NO_DATA,
                "this report has no table of data to write; use a template with a <table>, such as "
                "-t full, or write a figure's rows with \"perfplate figure\"");
        return NULL;
    }
    return g_steal_pointer(&exports);
}

char *
pp_cell_wording(const PpTable *table, guint row, guint column)
{
    const char *text = pp_table_cell(table, row, column)->text;
    const char *doubt = pp_row_doubt(pp_table_row(table, row));

    if (text != NULL && doubt != NULL && column == table->tree_column) {
        return g_strdup_printf("%s (%s)", text, doubt);
    }
    return g_strdup(text != NULL ? text : "");
}

guint
pp_cell_indent(const PpTable *table, guint row, guint column)
{
    return column == table->tree_column ? MIN(pp_table_row(table, row)->depth, MAX_INDENT) : 0;
}

guint
pp_widest_cell(const PpTable *table, guint column)
{
    guint widest = 0;

    for (guint row = 0; row < table->rows->len; row++) {
        g_autofree char *rich = pp_cell_wording(table, row, column);
        g_autofree char *plain = pp_rich_plain(rich);
        guint width = pp_monospace_width(plain) + 2 * pp_cell_indent(table, row, column);

        widest = MAX(widest, width);
    }
    return widest;
}

/* The width at which a label takes two or three lines, broken only at the given characters. */
static guint
least_label_width(const char *label, const char *breaks)
{
    g_autofree char *words = g_strdelimit(g_strdup(label), breaks, '\n');
    guint width = MAX(pp_monospace_width(words), (pp_monospace_width(label) + 1) / 2);

    return MIN(width, MAX_LABEL_WORD);
}

GArray *
pp_measure_columns(const PpTable *table, guint bar_width)
{
    GArray *measured = g_array_new(FALSE, FALSE, sizeof(PpFittedColumn));

    for (guint i = 0; i < table->columns->len; i++) {
        const PpTableColumn *column = pp_table_column(table, i);
        guint bar = column->kind == PP_CELLS_BAR ? bar_width : 0;
        guint cells = column->is_hidden ? 0 : pp_widest_cell(table, i);

        if (column->is_hidden || (cells + bar == 0 && table->rows->len > 0)) {
            continue;
        }
        g_autofree char *label = pp_rich_plain(table->has_header ? column->label : "");
        guint kept = pp_column_is_numeric(column) ? cells + bar / 2 : MIN(cells, LEAST_TEXT_WIDTH);
        PpFittedColumn fitted = { .index = i, .least = MAX(kept, least_label_width(label, " ")) };

        fitted.least = MAX(fitted.least, 1);
        fitted.squeezed = MAX(kept, least_label_width(label, " _") + 1);
        fitted.squeezed = MIN(fitted.squeezed, fitted.least);
        fitted.most = MAX(fitted.least, cells + bar);
        fitted.label = pp_monospace_width(label);
        g_array_append_val(measured, fitted);
    }
    return measured;
}

static PpFittedColumn *
fitted_at(const GArray *columns, guint index)
{
    return &g_array_index(columns, PpFittedColumn, index);
}

static guint
least_width(const GArray *columns, guint gap)
{
    guint total = 0;

    for (guint i = 0; i < columns->len; i++) {
        total += fitted_at(columns, i)->least + (i > 0 ? gap : 0);
    }
    return total;
}

static gboolean
drop_one_column(const PpTable *table, GArray *columns)
{
    guint dropped = 0;
    guint highest = 0;

    for (guint i = 0; i < columns->len; i++) {
        guint order = pp_table_column(table, fitted_at(columns, i)->index)->drop_order;

        if (order >= highest) {
            highest = order;
            dropped = i;
        }
    }
    if (highest == 0 || columns->len == 1) {
        return FALSE;
    }
    g_array_remove_index(columns, dropped);
    return TRUE;
}

/* Widens each column whose label then takes one line, if that costs at most `most_extra`. */
static guint
unwrap_labels(GArray *panel, guint spare, guint most_extra)
{
    for (guint i = 0; i < panel->len; i++) {
        PpFittedColumn *column = fitted_at(panel, i);
        guint extra = column->label - MIN(column->label, column->width);

        if (extra <= MIN(spare, most_extra)) {
            column->width += extra;
            spare -= extra;
        }
    }
    return spare;
}

/* Hands spare room out a character at a time, so that short texts are the first to be whole. */
static void
share_room(GArray *panel, guint room, guint gap)
{
    guint spare = room - MIN(room, least_width(panel, gap));

    for (guint i = 0; i < panel->len; i++) {
        fitted_at(panel, i)->width = fitted_at(panel, i)->least;
    }
    spare = unwrap_labels(panel, spare, UNIT_WIDTH);
    for (guint before = G_MAXUINT; spare < before;) {
        before = spare;
        for (guint i = 0; i < panel->len && spare > 0; i++) {
            if (fitted_at(panel, i)->width < fitted_at(panel, i)->most) {
                fitted_at(panel, i)->width++;
                spare--;
            }
        }
    }
    unwrap_labels(panel, spare, G_MAXUINT);
}

static guint
find_naming_column(const PpTable *table, const GArray *columns)
{
    for (guint i = 0; i < columns->len; i++) {
        if (!pp_column_is_numeric(pp_table_column(table, fitted_at(columns, i)->index))) {
            return i;
        }
    }
    return 0;
}

GPtrArray *
pp_fit_columns(const PpTable *table, const GArray *measured, guint room, guint gap)
{
    GPtrArray *panels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) columns = g_array_copy((GArray *)measured);

    for (guint i = 0; i < columns->len; i++) {
        fitted_at(columns, i)->least = MIN(fitted_at(columns, i)->least, (room - gap) / 2);
    }
    while (least_width(columns, gap) > room && drop_one_column(table, columns)) {
    }
    if (least_width(columns, gap) > room) {
        for (guint i = 0; i < columns->len; i++) {
            PpFittedColumn *column = fitted_at(columns, i);

            column->least = MIN(column->least, column->squeezed);
        }
    }
    guint naming = find_naming_column(table, columns);

    for (guint next = 0; next < columns->len;) {
        GArray *panel = g_array_new(FALSE, FALSE, sizeof(PpFittedColumn));

        if (next > naming) {
            g_array_append_vals(panel, fitted_at(columns, naming), 1);
        }
        do {
            g_array_append_vals(panel, fitted_at(columns, next++), 1);
        } while (next < columns->len &&
                 least_width(panel, gap) + gap + fitted_at(columns, next)->least <= room);
        share_room(panel, room, gap);
        g_ptr_array_add(panels, panel);
    }
    return panels;
}

void
pp_append_block_bar(GString *out, const PpTable *table, const PpCell *cell, PpBarRange range,
                    guint width)
{
    static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
    static const char *const fills[] = {
        [PP_FILL_SOLID] = "█", [PP_FILL_OUTLINED] = "░", [PP_FILL_HATCHED] = "▒"
    };
    double scale = width / range.span;
    long drawn = lround(fmin(range.left * scale, width));
    long left = lround(fmin(pp_cell_bar_length(table, cell, -1) * scale, (double)drawn));
    double end = (double)drawn;

    pp_append_repeated(out, PP_NBSP, drawn - left);
    pp_append_repeated(out, "█", left);
    for (guint i = 0; i < cell->segment_count; i++) {
        const PpSegment *segment = pp_cell_segment(table, cell, i);
        gboolean has_fine_end = i + 1 == cell->segment_count && segment->fill == PP_FILL_SOLID;

        end = fmin(end + fmax(segment->value, 0) * scale, width);
        long steps = has_fine_end ? lround(end * 8) : lround(end) * 8;

        steps = MAX(steps - drawn * 8, 0);
        pp_append_repeated(out, fills[segment->fill], steps / 8);
        g_string_append(out, eighths[steps % 8]);
        drawn += steps / 8;
    }
}

gboolean
pp_opens_run_of_stats(const PpBlock *parent, guint index)
{
    return pp_block_child(parent, index)->kind == PP_BLOCK_STAT &&
           (index == 0 || pp_block_child(parent, index - 1)->kind != PP_BLOCK_STAT);
}
