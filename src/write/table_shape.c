#include "write/table_shape.h"

#include "scene/scene.h"

gboolean
pp_table_is_tree(const PpTable *table)
{
    for (guint row = 0; row < table->rows->len; row++) {
        if (pp_table_row(table, row)->depth > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

const char *
pp_row_doubt(const PpTableRow *row)
{
    if (row->dash == PP_DASH_DASHED) {
        return "likely";
    }
    return row->dash == PP_DASH_DOTTED ? "unplaced" : NULL;
}

gboolean
pp_row_is_strong(const PpTableRow *row)
{
    return row->kind == PP_ROW_FOCUS || row->kind == PP_ROW_HEAD || row->kind == PP_ROW_TOTAL;
}

gboolean
pp_column_is_numeric(const PpTableColumn *column)
{
    return column->kind != PP_CELLS_TEXT && column->kind != PP_CELLS_PROSE;
}

PpBarRange
pp_table_bar_range(const PpTable *table, guint column)
{
    double left = 0;

    for (guint row = 0; row < table->rows->len; row++) {
        left = fmax(left, pp_cell_bar_length(table, pp_table_cell(table, row, column), -1));
    }
    double span = left + pp_table_full_scale(table, column);

    return isfinite(span) && span > 0 ? (PpBarRange){ .left = left, .span = span }
                                      : (PpBarRange){ .span = INFINITY };
}

/* Nine decimals keep all that a profiler measured, and lose the noise of adding doubles. */
PpNumeral
pp_raw_number(double value)
{
    return fabs(value) < 1e6 ? pp_compact(value, 9) : pp_exact(value);
}

char *
pp_table_footnote(const PpTable *table)
{
    g_autofree char *left_out = pp_say_left_out(table->left_out, table->noun);

    return left_out != NULL ? g_strjoin(" ", left_out, table->note, NULL) : g_strdup(table->note);
}
