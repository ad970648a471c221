#include "template/rows.h"

const PpRowSource *const pp_row_sources[] = {
    &pp_runs_source,       &pp_inputs_source,         &pp_repeats_source,   &pp_facts_source,
    &pp_metrics_source,    &pp_categories_source,     &pp_functions_source, &pp_symbols_source,
    &pp_loops_source,      &pp_tree_source,           &pp_columns_source,   &pp_input_rows_source,
    &pp_comparison_source, &pp_compared_loops_source, &pp_findings_source,  &pp_key_figures_source,
    &pp_checks_source,     &pp_caveats_source,        &pp_figures_source,   NULL,
};

void
pp_data_init(PpData *data, const PpTemplateInput *input, PpArena *arena)
{
    *data = (PpData){
        .input = input,
        .analysis = input->analysis,
        .arena = arena,
        .focus = pp_row_at(0),
        .input_rows = g_new0(GHashTable *, input->analysis->run_count),
    };
}

void
pp_data_clear(PpData *data)
{
    for (guint run = 0; run < data->analysis->run_count; run++) {
        g_clear_pointer(&data->input_rows[run], g_hash_table_unref);
    }
    g_free(data->input_rows);
}

guint
pp_data_run(const PpData *data, const PpRow *row)
{
    if (row->run != PP_NONE) {
        return row->run;
    }
    return data->focus.run != PP_NONE ? data->focus.run : data->analysis->main_run;
}

void
pp_data_focus(PpData *data, const PpRow *row)
{
    PpRow *focus = &data->focus;

    /* Indices of code mean nothing in another run. */
    if (row->group != PP_NONE || pp_data_run(data, row) != pp_data_run(data, focus)) {
        focus->group = row->group;
        focus->function = row->function;
        focus->loop = row->loop;
    }
    focus->input = row->input != PP_NONE ? row->input : focus->input;
    focus->run = row->run != PP_NONE ? row->run : focus->run;
    focus->input_row = row->input_row != PP_NONE ? row->input_row : focus->input_row;
}

PpRow
pp_row_at(guint index)
{
    return (PpRow){
        .input = PP_NONE,
        .run = PP_NONE,
        .group = PP_NONE,
        .function = PP_NONE,
        .loop = PP_NONE,
        .input_row = PP_NONE,
        .index = index,
    };
}

void
pp_rows_add_range(GArray *rows, guint count, guint kept)
{
    for (guint i = 0; i < count; i++) {
        PpRow row = pp_row_at(i);

        row.is_excluded = i >= kept;
        g_array_append_val(rows, row);
    }
}

PpValue
pp_get_row_name(G_GNUC_UNUSED const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return pp_value_of_text(row->name);
}

PpValue
pp_variable_value(const PpVariable *variable, const PpData *data, const PpRow *row)
{
    if (row->members == NULL) {
        return variable->get(data, row, variable->field);
    }
    PpValue merged = variable->get(data, &row->members->rows[0], variable->field);

    for (guint i = 1; i < row->members->count; i++) {
        PpValue value = variable->get(data, &row->members->rows[i], variable->field);

        if (variable->flags & PP_VARIABLE_ADDS) {
            merged = pp_value_of_number(pp_sum(merged.number, value.number));
        } else if (pp_value_compare(merged, value) != 0) {
            return pp_missing();
        }
    }
    return merged;
}

int
pp_value_compare(PpValue a, PpValue b)
{
    if (a.kind == PP_VALUE_MISSING || b.kind == PP_VALUE_MISSING) {
        return (a.kind == PP_VALUE_MISSING) - (b.kind == PP_VALUE_MISSING);
    }
    if (a.text != NULL || b.text != NULL) {
        return a.text == b.text ? 0 : g_strcmp0(a.text, b.text);
    }
    return (a.number > b.number) - (a.number < b.number);
}

gboolean
pp_value_is_true(PpValue value)
{
    return !pp_value_is_blank(value) && value.number != 0;
}

double
pp_value_number(PpValue value)
{
    double number;

    if (value.text != NULL && pp_number_parse(value.text, strlen(value.text), &number)) {
        return number;
    }
    return value.number;
}

const char *
pp_value_print(PpValue value, PpArena *arena)
{
    double number = value.number;

    switch (value.kind) {
    case PP_VALUE_NUMBER:
        return pp_arena_copy(
            arena,
            pp_fixed(number, number == round(number) ? 0 : MAX(pp_amount_decimals(number), 2)).text,
            -1);
    case PP_VALUE_ID:
        return pp_arena_copy(arena, pp_compact(number, 0).text, -1);
    case PP_VALUE_TEXT:
        return value.text;
    case PP_VALUE_TRUTH:
        return number != 0 ? "yes" : "no";
    default:
        return PP_DASH;
    }
}
