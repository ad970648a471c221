/* The input's own columns and rows, as it states them. */
#include "template/rows.h"

static void
add_columns(const PpSheet *sheet, GHashTable *seen, GArray *rows)
{
    for (guint i = 0; i < sheet->columns->len; i++) {
        const PpColumn *column = sheet->columns->pdata[i];
        PpRow row = pp_row_at(i);

        row.name = column->header;
        if (row.name != NULL && g_hash_table_add(seen, (gpointer)row.name)) {
            g_array_append_val(rows, row);
        }
    }
}

/* A tree has one header over functions and loops, though it may mean another metric for each. */
static void
list_columns(const PpData *data, GArray *rows)
{
    const PpRun *run = pp_data_breakdown(data, &data->focus)->run;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    add_columns(&run->function_values, seen, rows);
    add_columns(&run->loop_values, seen, rows);
}

static GHashTable *
functions_by_input_row(const PpData *data, guint run_index)
{
    const PpRun *run = data->analysis->breakdowns[run_index]->run;

    if (data->input_rows[run_index] == NULL) {
        data->input_rows[run_index] = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < run->functions->len; i++) {
            g_hash_table_insert(data->input_rows[run_index],
                                GUINT_TO_POINTER(pp_run_function(run, i)->input_row),
                                GUINT_TO_POINTER(i + 1));
        }
    }
    return data->input_rows[run_index];
}

/* PP_NONE if that run has nothing in the row. */
static guint
function_in_row(const PpData *data, guint run, guint input_row)
{
    gpointer found =
        g_hash_table_lookup(functions_by_input_row(data, run), GUINT_TO_POINTER(input_row));

    return found != NULL ? GPOINTER_TO_UINT(found) - 1 : PP_NONE;
}

static PpValue
find_cell(const PpSheet *sheet, const PpRow *header, guint index)
{
    for (guint i = 0; i < sheet->columns->len; i++) {
        const PpColumn *column = sheet->columns->pdata[(header->index + i) % sheet->columns->len];

        if (g_strcmp0(column->header, header->name) == 0) {
            const char *text = pp_column_text(column, index);

            return text != NULL ? pp_value_of_text(text)
                                : pp_value_of_number(pp_column_number(column, index));
        }
    }
    return pp_missing();
}

static PpValue
get_cell(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    const PpRow *focus = &data->focus;
    const PpRun *run = pp_data_breakdown(data, focus)->run;

    if (focus->loop != PP_NONE) {
        return find_cell(&run->loop_values, row, focus->loop);
    }
    return find_cell(&run->function_values, row,
                     focus->input_row != PP_NONE
                         ? function_in_row(data, pp_data_run(data, focus), focus->input_row)
                         : focus->function);
}

static const PpVariable column_variables[] = {
    { "header", pp_get_row_name, 0, 0 },
    { "cell", get_cell, 0, 0 },
    { 0 },
};

const PpRowSource pp_columns_source = {
    .name = "columns",
    .noun = "column",
    .list = list_columns,
    .variables = { column_variables },
};

static int
compare_input_rows(gconstpointer a, gconstpointer b)
{
    guint first = ((const PpRow *)a)->input_row;
    guint second = ((const PpRow *)b)->input_row;

    return (first > second) - (first < second);
}

/* A row's index is the first run that has it. */
static void
list_input_rows(const PpData *data, GArray *rows)
{
    guint input = pp_data_breakdown(data, &data->focus)->run->input;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (guint run = 0; run < data->analysis->run_count; run++) {
        const PpBreakdown *breakdown = data->analysis->breakdowns[run];
        guint count = breakdown->run->input == input ? breakdown->run->functions->len : 0;

        for (guint i = 0; i < count; i++) {
            PpRow row = pp_row_at(run);

            row.input_row = pp_run_function(breakdown->run, i)->input_row;
            row.is_excluded = breakdown->functions[i].group >= breakdown->kept_group_count;
            if (g_hash_table_add(seen, GUINT_TO_POINTER(row.input_row))) {
                g_array_append_val(rows, row);
            }
        }
    }
    g_array_sort(rows, compare_input_rows);
}

enum {
    NAME,
    SYMBOL,
    REGION,
    MODULE,
};

static PpValue
get_input_row(const PpData *data, const PpRow *row, int field)
{
    const PpBreakdown *breakdown = data->analysis->breakdowns[row->index];
    guint function = function_in_row(data, row->index, row->input_row);
    const PpFunctionShare *share = &breakdown->functions[function];
    const char *const texts[] = {
        [NAME] = breakdown->groups[share->group].name,
        [SYMBOL] = pp_run_function(breakdown->run, function)->name,
        [REGION] = share->region,
        [MODULE] = breakdown->groups[share->group].module,
    };

    return pp_value_of_text(texts[field]);
}

static const PpVariable input_row_variables[] = {
    { "name", get_input_row, NAME, PP_VARIABLE_CODE },
    { "symbol", get_input_row, SYMBOL, PP_VARIABLE_CODE },
    { "region", get_input_row, REGION, PP_VARIABLE_CODE },
    { "module", get_input_row, MODULE, PP_VARIABLE_CODE },
    { 0 },
};

const PpRowSource pp_input_rows_source = {
    .name = "input-rows",
    .noun = "row",
    .list = list_input_rows,
    .variables = { input_row_variables },
};
