/* Functions and loops across runs. Their values are those of the run in focus. */
#include "analyse/wording.h"
#include "template/rows.h"

enum {
    TIME,
    COVERAGE,
    BASELINE_TIME,
    SPEEDUP,
    CHANGE,
    IS_FASTEST,
};

static PpValue
compare_times(const PpData *data, const PpRow *row, const double *times, int field)
{
    const PpComparison *comparison = data->analysis->comparison;
    guint run = pp_data_run(data, row);
    double baseline = times[comparison->baseline];

    switch (field) {
    case TIME:
        return pp_value_of_number(times[run]);
    case COVERAGE:
        return pp_value_of_number(100 * times[run] / comparison->totals[run]);
    case BASELINE_TIME:
        return pp_value_of_number(baseline);
    case SPEEDUP:
        return pp_value_of_number(pp_speedup_between(baseline, times[run]));
    case CHANGE:
        return pp_value_of_number(times[run] - baseline);
    default:
        return pp_value_of_truth(pp_is_fastest(times, comparison->run_count, run));
    }
}

static void
list_comparison(const PpData *data, GArray *rows)
{
    const PpComparison *comparison = data->analysis->comparison;

    if (comparison != NULL) {
        pp_rows_add_range(rows, comparison->row_count, comparison->kept_row_count);
    }
}

static PpValue
get_row_time(const PpData *data, const PpRow *row, int field)
{
    const PpComparedRow *compared = &data->analysis->comparison->rows[row->index];

    if (field == IS_FASTEST && compared->kind != PP_COMPARED_FUNCTION) {
        return pp_value_of_truth(FALSE);
    }
    return compare_times(data, row, compared->time, field);
}

enum {
    NAME,
    LABEL,
    MODULE,
    TYPE,
    GFLOPS,
    IS_GUESS,
    IS_INLINED,
    SYMBOLS,
};

static PpValue
get_row(const PpData *data, const PpRow *row, int field)
{
    static const char *const types[] = { "function", "runtime", "not-sampled" };
    const PpComparedRow *compared = &data->analysis->comparison->rows[row->index];

    switch (field) {
    case NAME:
        return pp_value_of_text(compared->name);
    case LABEL:
        return pp_value_of_text(compared->label);
    case MODULE:
        return pp_value_of_text(compared->module);
    case TYPE:
        return pp_value_of_text(types[compared->kind]);
    case GFLOPS:
        return pp_value_of_number(
            compared->gflops != NULL ? compared->gflops[pp_data_run(data, row)] : NAN);
    case IS_GUESS:
        return pp_value_of_truth(compared->is_guess);
    case IS_INLINED:
        return pp_value_of_truth(compared->follows_lines);
    default:
        return pp_value_of_known(compared->input_rows);
    }
}

static const PpVariable row_variables[] = {
    { "name", get_row, NAME, PP_VARIABLE_CODE },
    { "label", get_row, LABEL, 0 },
    { "module", get_row, MODULE, PP_VARIABLE_CODE },
    { "type", get_row, TYPE, 0 },
    { "symbols", get_row, SYMBOLS, PP_VARIABLE_ADDS },
    { "is-guess", get_row, IS_GUESS, 0 },
    { "is-inlined", get_row, IS_INLINED, 0 },
    { "gflops", get_row, GFLOPS, PP_VARIABLE_DECIMALS },
    { "time", get_row_time, TIME, PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "coverage", get_row_time, COVERAGE, PP_VARIABLE_AMOUNT },
    { "baseline-time", get_row_time, BASELINE_TIME, PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "speedup", get_row_time, SPEEDUP, PP_VARIABLE_DECIMALS },
    { "change", get_row_time, CHANGE, PP_VARIABLE_TIME },
    { "is-fastest", get_row_time, IS_FASTEST, 0 },
    { 0 },
};

const PpRowSource pp_comparison_source = {
    .name = "comparison",
    .noun = "row",
    .list = list_comparison,
    .variables = { row_variables },
};

static void
list_compared_loops(const PpData *data, GArray *rows)
{
    const PpComparison *comparison = data->analysis->comparison;

    if (comparison != NULL) {
        pp_rows_add_range(rows, comparison->loop_count, comparison->kept_loop_count);
    }
}

static PpValue
get_loop_time(const PpData *data, const PpRow *row, int field)
{
    return compare_times(data, row, data->analysis->comparison->loops[row->index].time, field);
}

enum {
    FUNCTION,
    LOCATION,
    SOURCE_FILE,
    VECTORIZATION,
};

static PpValue
get_loop(const PpData *data, const PpRow *row, int field)
{
    const PpComparedLoop *loop = &data->analysis->comparison->loops[row->index];

    switch (field) {
    case FUNCTION:
        return pp_value_of_text(loop->function);
    case LOCATION:
        return pp_value_of_text(pp_say_lines(data->arena, loop->lines));
    case SOURCE_FILE:
        return pp_value_of_text(loop->lines.file);
    default:
        return pp_value_of_number(loop->vectorization_pct[pp_data_run(data, row)]);
    }
}

static const PpVariable loop_variables[] = {
    { "function", get_loop, FUNCTION, PP_VARIABLE_CODE },
    { "location", get_loop, LOCATION, PP_VARIABLE_CODE },
    { "file", get_loop, SOURCE_FILE, PP_VARIABLE_CODE },
    { "vectorization", get_loop, VECTORIZATION, PP_VARIABLE_DECIMALS },
    { "time", get_loop_time, TIME, PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "coverage", get_loop_time, COVERAGE, PP_VARIABLE_AMOUNT },
    { "baseline-time", get_loop_time, BASELINE_TIME, PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "speedup", get_loop_time, SPEEDUP, PP_VARIABLE_DECIMALS },
    { "change", get_loop_time, CHANGE, PP_VARIABLE_TIME },
    { "is-fastest", get_loop_time, IS_FASTEST, 0 },
    { 0 },
};

const PpRowSource pp_compared_loops_source = {
    .name = "compared-loops",
    .noun = "loop",
    .list = list_compared_loops,
    .variables = { loop_variables },
};
