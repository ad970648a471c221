#include "document/table.h"

PpTable *
pp_table_new(const char *noun)
{
    PpTable *table = g_new(PpTable, 1);

    *table = (PpTable){
        .columns = g_array_new(FALSE, FALSE, sizeof(PpTableColumn)),
        .rows = g_array_new(FALSE, FALSE, sizeof(PpTableRow)),
        .cells = g_array_new(FALSE, FALSE, sizeof(PpCell)),
        .segments = g_array_new(FALSE, FALSE, sizeof(PpSegment)),
        .arena = pp_arena_new(),
        .has_header = TRUE,
        .is_data = TRUE,
        .noun = noun,
    };
    return table;
}

void
pp_table_free(PpTable *table)
{
    if (table == NULL) {
        return;
    }
    g_array_unref(table->columns);
    g_array_unref(table->rows);
    g_array_unref(table->cells);
    g_array_unref(table->segments);
    pp_arena_free(table->arena);
    g_free(table);
}

guint
pp_table_add_column(PpTable *table, PpTableColumn column)
{
    g_assert(table->rows->len == 0);
    return g_array_append_val(table->columns, column)->len - 1;
}

PpCell *
pp_table_add_row(PpTable *table, PpTableRow row)
{
    g_array_append_val(table->rows, row);
    g_array_set_size(table->cells, table->cells->len + table->columns->len);

    PpCell *cells = pp_table_cell(table, table->rows->len - 1, 0);

    for (guint i = 0; i < table->columns->len; i++) {
        cells[i] = (PpCell){ .value = NAN };
    }
    return cells;
}

void
pp_table_add_segment(PpTable *table, PpCell *cell, PpSegment segment)
{
    if (isnan(segment.value)) {
        return;
    }
    if (cell->segment_count++ == 0) {
        cell->first_segment = table->segments->len;
    }
    g_array_append_val(table->segments, segment);
}

void
pp_table_set_number(PpTable *table, PpCell *cell, double value, PpNumeral printed)
{
    cell->value = value;
    cell->text = pp_arena_copy(table->arena, printed.text, -1);
    if (isnan(value)) {
        cell->ink = PP_INK_MUTED;
    }
}

double
pp_cell_bar_length(const PpTable *table, const PpCell *cell, int sign)
{
    double length = 0;

    for (guint i = 0; i < cell->segment_count; i++) {
        length += MAX(sign * pp_cell_segment(table, cell, i)->value, 0);
    }
    return length;
}

double
pp_table_full_scale(const PpTable *table, guint column)
{
    double longest = pp_table_column(table, column)->full_scale;

    if (longest > 0) {
        return longest;
    }
    for (guint row = 0; row < table->rows->len; row++) {
        double length = pp_cell_bar_length(table, pp_table_cell(table, row, column), 1);

        longest = MAX(longest, length);
    }
    return longest;
}

char *
pp_say_left_out(gsize count, const char *noun)
{
    if (count == 0) {
        return NULL;
    }
    return g_strdup_printf("%s more %s%s not shown.", pp_fixed((double)count, 0).text, noun,
                           count == 1 ? " is" : "s are");
}
