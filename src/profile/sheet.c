#include "profile/sheet.h"

static void
column_free(gpointer data)
{
    PpColumn *column = data;

    g_array_unref(column->numbers);
    g_ptr_array_unref(column->texts);
    g_free(column);
}

void
pp_sheet_init(PpSheet *sheet)
{
    *sheet = (PpSheet){ .columns = g_ptr_array_new_with_free_func(column_free) };
}

void
pp_sheet_clear(PpSheet *sheet)
{
    g_ptr_array_unref(sheet->columns);
}

static PpColumn *
find_column(const PpSheet *sheet, PpMetric metric, const char *header)
{
    for (guint i = 0; metric == PP_METRIC_NONE && i < sheet->columns->len; i++) {
        PpColumn *column = sheet->columns->pdata[i];

        if (column->metric == PP_METRIC_NONE && g_str_equal(column->header, header)) {
            return column;
        }
    }
    return sheet->by_metric[metric];
}

PpColumn *
pp_sheet_column(PpSheet *sheet, PpMetric metric, const char *header)
{
    PpColumn *column = find_column(sheet, metric, header);

    if (column != NULL) {
        return column;
    }
    column = g_new(PpColumn, 1);
    *column = (PpColumn){
        .header = header,
        .metric = metric,
        .numbers = g_array_new(FALSE, FALSE, sizeof(double)),
        .texts = g_ptr_array_new(),
    };
    g_ptr_array_add(sheet->columns, column);
    if (metric != PP_METRIC_NONE) {
        sheet->by_metric[metric] = column;
    }
    return column;
}

void
pp_sheet_trim(PpSheet *sheet)
{
    for (guint i = 0; i < sheet->columns->len; i++) {
        PpColumn *column = sheet->columns->pdata[i];
        guint length = column->numbers->len;

        while (length > 0 && isnan(pp_column_number(column, length - 1))) {
            length--;
        }
        g_array_set_size(column->numbers, length);
    }
}

void
pp_column_grow(PpColumn *column, guint length)
{
    guint filled = column->numbers->len;

    g_array_set_size(column->numbers, length);
    for (; filled < length; filled++) {
        g_array_index(column->numbers, double, filled) = NAN;
    }
}

void
pp_column_set_number(PpColumn *column, guint row, double value)
{
    if (row >= column->numbers->len) {
        if (isnan(value)) {
            return;
        }
        pp_column_grow(column, row + 1);
    }
    g_array_index(column->numbers, double, row) = value;
}

void
pp_column_set_text(PpColumn *column, guint row, const char *text)
{
    if (row >= column->texts->len) {
        if (text == NULL) {
            return;
        }
        g_ptr_array_set_size(column->texts, (int)row + 1);
    }
    column->texts->pdata[row] = (gpointer)text;
}
