/* Runs and inputs, and what is stated of a run as a whole. */
#include "analyse/flags.h"
#include "analyse/wording.h"
#include "template/rows.h"

static const PpRun *
run_of(const PpData *data, const PpRow *row)
{
    return pp_data_breakdown(data, row)->run;
}

static PpValue
get_share(const PpData *data, const PpRow *row, int offset)
{
    return pp_value_of_number(G_STRUCT_MEMBER(double, pp_data_breakdown(data, row), offset));
}

static PpValue
get_fact(const PpData *data, const PpRow *row, int fact)
{
    return pp_value_of_text(run_of(data, row)->facts[fact]);
}

enum {
    LABEL,
    IS_NAMED,
    BASE,
    LISTING,
    IS_ESTIMATED,
    THREADS,
    PROCESSES,
    FUNCTIONS,
    SYMBOLS,
    LOOPS,
};

static PpValue
get_run(const PpData *data, const PpRow *row, int field)
{
    static const char *const listings[] = { "functions", "tree", "loops" };
    const PpBreakdown *breakdown = pp_data_breakdown(data, row);
    const PpRun *run = breakdown->run;

    switch (field) {
    case LABEL:
        return pp_value_of_text(run->label);
    case IS_NAMED:
        return pp_value_of_truth(run->label_is_stated);
    case BASE:
        return pp_value_of_text(pp_say_base(data->arena, breakdown));
    case LISTING:
        return pp_value_of_text(listings[run->listing]);
    case IS_ESTIMATED:
        return pp_value_of_truth(breakdown->wall_time_is_estimated);
    case THREADS:
        return pp_value_of_known(run->threads > 0 ? run->threads : breakdown->team_threads);
    case PROCESSES:
        return pp_value_of_known(run->processes);
    case FUNCTIONS:
        return pp_value_of_number(breakdown->group_count);
    case SYMBOLS:
        return pp_value_of_number(run->functions->len);
    default:
        return pp_value_of_number(run->loops->len);
    }
}

enum {
    TOTAL,
    SPEEDUP,
    OWN_FLAGS,
    IS_BASELINE,
    IS_BEST,
    IS_WORST,
};

static PpValue
get_standing(const PpData *data, const PpRow *row, int field)
{
    const PpComparison *comparison = data->analysis->comparison;
    guint run = pp_data_run(data, row);

    if (comparison == NULL) {
        return pp_missing();
    }
    switch (field) {
    case TOTAL:
        return pp_value_of_number(comparison->totals[run]);
    case SPEEDUP:
        return pp_value_of_number(
            pp_speedup_between(comparison->totals[comparison->baseline], comparison->totals[run]));
    case OWN_FLAGS:
        return pp_value_of_text(comparison->own_flags[run]);
    case IS_BASELINE:
        return pp_value_of_truth(run == comparison->baseline);
    case IS_BEST:
        return pp_value_of_truth(run == comparison->best);
    default:
        return pp_value_of_truth(run == comparison->worst);
    }
}

static PpValue
get_is_main(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return pp_value_of_truth(pp_data_run(data, row) == data->analysis->main_run);
}

const PpVariable pp_run_variables[] = {
    { "run", get_run, LABEL, PP_VARIABLE_CODE },
    { "run.is-named", get_run, IS_NAMED, 0 },
    { "run.base", get_run, BASE, 0 },
    { "run.listing", get_run, LISTING, 0 },
    { "run.time", get_share, offsetof(PpBreakdown, wall_time), PP_VARIABLE_TIME },
    { "run.is-estimated", get_run, IS_ESTIMATED, 0 },
    { "run.profiled-time", get_share, offsetof(PpBreakdown, profiled_time), PP_VARIABLE_TIME },
    { "run.listed", get_share, offsetof(PpBreakdown, listed_pct), PP_VARIABLE_DECIMALS },
    { "run.unlisted", get_share, offsetof(PpBreakdown, unlisted_pct), PP_VARIABLE_DECIMALS },
    { "run.in-loops", get_share, offsetof(PpBreakdown, loops_pct), PP_VARIABLE_DECIMALS },
    { "run.in-innermost", get_share, offsetof(PpBreakdown, innermost_pct), PP_VARIABLE_DECIMALS },
    { "run.threads", get_run, THREADS, 0 },
    { "run.processes", get_run, PROCESSES, 0 },
    { "run.functions", get_run, FUNCTIONS, 0 },
    { "run.symbols", get_run, SYMBOLS, 0 },
    { "run.loops", get_run, LOOPS, 0 },
    { "run.application", get_fact, PP_FACT_APPLICATION, PP_VARIABLE_CODE },
    { "run.date", get_fact, PP_FACT_DATE, 0 },
    { "run.profiler", get_fact, PP_FACT_PROFILER, 0 },
    { "run.machine", get_fact, PP_FACT_MACHINE, 0 },
    { "run.architecture", get_fact, PP_FACT_ARCHITECTURE, 0 },
    { "run.compiler", get_fact, PP_FACT_COMPILER, 0 },
    { "run.flags", get_fact, PP_FACT_FLAGS, PP_VARIABLE_CODE },
    { "run.settings", get_fact, PP_FACT_SETTINGS, PP_VARIABLE_CODE },
    { "run.is-main", get_is_main, 0, 0 },
    { "run.total", get_standing, TOTAL, PP_VARIABLE_TIME },
    { "run.speedup", get_standing, SPEEDUP, PP_VARIABLE_DECIMALS },
    { "run.own-flags", get_standing, OWN_FLAGS, PP_VARIABLE_CODE },
    { "run.is-baseline", get_standing, IS_BASELINE, 0 },
    { "run.is-best", get_standing, IS_BEST, 0 },
    { "run.is-worst", get_standing, IS_WORST, 0 },
    { 0 },
};

static void
list_runs(const PpData *data, GArray *rows)
{
    for (guint i = 0; i < data->analysis->run_count; i++) {
        PpRow row = pp_row_at(i);

        row.run = i;
        if (data->focus.input == PP_NONE || data->focus.input == run_of(data, &row)->input) {
            g_array_append_val(rows, row);
        }
    }
}

static const PpInput *
input_of(const PpData *data, const PpRow *row)
{
    return pp_profile_input(data->analysis->profile, run_of(data, row)->input);
}

static PpValue
get_input_text(const PpData *data, const PpRow *row, int offset)
{
    return pp_value_of_text(G_STRUCT_MEMBER(const char *, input_of(data, row), offset));
}

static PpValue
get_input_count(const PpData *data, const PpRow *row, int offset)
{
    return pp_value_of_number(G_STRUCT_MEMBER(guint, input_of(data, row), offset));
}

static PpValue
get_input_runs(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    guint count = 0;

    for (guint i = 0; i < data->analysis->run_count; i++) {
        count += data->analysis->breakdowns[i]->run->input == run_of(data, row)->input;
    }
    return pp_value_of_number(count);
}

const PpVariable pp_input_variables[] = {
    { "input.name", get_input_text, offsetof(PpInput, name), PP_VARIABLE_CODE },
    { "input.format", get_input_text, offsetof(PpInput, format), 0 },
    { "input.sha256", get_input_text, offsetof(PpInput, sha256), PP_VARIABLE_CODE },
    { "input.runs", get_input_runs, 0, 0 },
    { "input.skipped-lines", get_input_count, offsetof(PpInput, skipped_lines), 0 },
    { "input.redacted-paths", get_input_count, offsetof(PpInput, redacted_paths), 0 },
    { 0 },
};

/* An input is seen through its first run. */
static void
list_inputs(const PpData *data, GArray *rows)
{
    guint previous = PP_NONE;

    for (guint i = 0; i < data->analysis->run_count; i++) {
        PpRow row = pp_row_at(i);

        row.run = i;
        row.input = run_of(data, &row)->input;
        if (row.input != previous) {
            g_array_append_val(rows, row);
        }
        previous = row.input;
    }
}

const PpRowSource pp_runs_source = {
    .name = "runs",
    .noun = "run",
    .list = list_runs,
    .variables = { pp_run_variables, pp_input_variables },
};

const PpRowSource pp_inputs_source = {
    .name = "inputs",
    .noun = "input",
    .list = list_inputs,
    .variables = { pp_input_variables },
};

static void
list_repeats(const PpData *data, GArray *rows)
{
    pp_rows_add_range(rows, run_of(data, &data->focus)->repeats->len, PP_NONE);
}

static PpValue
get_repeat(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    const GArray *repeats = run_of(data, row)->repeats;

    /* Inside a repeat, another run may be in focus. */
    return pp_value_of_number(row->index < repeats->len ? g_array_index(repeats, double, row->index)
                                                        : NAN);
}

static const PpVariable repeat_variables[] = {
    { "time", get_repeat, 0, PP_VARIABLE_TIME },
    { 0 },
};

const PpRowSource pp_repeats_source = {
    .name = "repeats",
    .noun = "repeat",
    .list = list_repeats,
    .variables = { repeat_variables },
};

/* Facts, metrics and categories are rows for all runs; their values are the run in focus's. */
enum {
    FACTS,
    METRICS,
    CATEGORIES,
};

static PpValue
get_brief_flags(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return pp_value_of_text(pp_flags_brief(data->arena, run_of(data, row)->facts[PP_FACT_FLAGS]));
}

static const struct {
    const char *name;
    PpVariable variable;
} facts[] = {
    { "Application", { NULL, get_fact, PP_FACT_APPLICATION, 0 } },
    { "Date", { NULL, get_fact, PP_FACT_DATE, 0 } },
    { "Profiler", { NULL, get_fact, PP_FACT_PROFILER, 0 } },
    { "Machine", { NULL, get_fact, PP_FACT_MACHINE, 0 } },
    { "Architecture", { NULL, get_fact, PP_FACT_ARCHITECTURE, 0 } },
    { "Processes", { NULL, get_run, PROCESSES, 0 } },
    { "Threads", { NULL, get_run, THREADS, 0 } },
    { "Settings", { NULL, get_fact, PP_FACT_SETTINGS, 0 } },
    { "Compiler", { NULL, get_fact, PP_FACT_COMPILER, 0 } },
    { "Flags", { NULL, get_brief_flags, 0, 0 } },
};

static const PpMeasure *
measures_of(const PpBreakdown *breakdown, int list, guint *count)
{
    const GArray *metrics = breakdown->run->global_metrics;

    *count = list == METRICS ? metrics->len : breakdown->category_count;
    return list == METRICS ? (const PpMeasure *)(void *)metrics->data : breakdown->categories;
}

static PpValue
get_value(const PpData *data, const PpRow *row, int list)
{
    if (list == FACTS) {
        return pp_variable_value(&facts[row->index].variable, data, row);
    }
    guint count;
    const PpMeasure *measures = measures_of(pp_data_breakdown(data, row), list, &count);

    for (guint i = 0; i < count; i++) {
        /* Where it stood in the first run that had it is the likeliest place. */
        const PpMeasure *measure = &measures[(row->index + i) % count];

        if (g_str_equal(measure->name, row->name)) {
            return pp_value_of_number(measure->value);
        }
    }
    return pp_missing();
}

static PpValue
get_value_in(const PpData *data, const PpRow *row, int list, guint run)
{
    PpRow in_run = *row;

    in_run.run = run;
    return get_value(data, &in_run, list);
}

static PpValue
get_differs(const PpData *data, const PpRow *row, int list)
{
    PpValue first = get_value_in(data, row, list, 0);
    gboolean differs = FALSE;

    for (guint run = 1; run < data->analysis->run_count && !differs; run++) {
        differs = pp_value_compare(first, get_value_in(data, row, list, run)) != 0;
    }
    return pp_value_of_truth(differs);
}

static void
list_facts(const PpData *data, GArray *rows)
{
    for (guint i = 0; i < G_N_ELEMENTS(facts); i++) {
        PpRow row = pp_row_at(i);

        row.name = facts[i].name;
        if (get_value(data, &row, FACTS).kind != PP_VALUE_MISSING ||
            pp_value_is_true(get_differs(data, &row, FACTS))) {
            g_array_append_val(rows, row);
        }
    }
}

static void
list_measures(const PpData *data, GArray *rows, int list)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    guint first = pp_data_run(data, &data->focus);

    for (guint i = 0; i < data->analysis->run_count; i++) {
        guint run = (first + i) % data->analysis->run_count;
        guint count;
        const PpMeasure *measures = measures_of(data->analysis->breakdowns[run], list, &count);

        for (guint index = 0; index < count; index++) {
            PpRow row = pp_row_at(index);

            row.name = measures[index].name;
            if (g_hash_table_add(seen, (gpointer)row.name)) {
                g_array_append_val(rows, row);
            }
        }
    }
}

static void
list_metrics(const PpData *data, GArray *rows)
{
    list_measures(data, rows, METRICS);
}

static void
list_categories(const PpData *data, GArray *rows)
{
    list_measures(data, rows, CATEGORIES);
}

static const PpVariable fact_variables[] = {
    { "name", pp_get_row_name, 0, 0 },
    { "value", get_value, FACTS, 0 },
    { "differs", get_differs, FACTS, 0 },
    { 0 },
};

static const PpVariable metric_variables[] = {
    { "name", pp_get_row_name, 0, 0 },
    { "value", get_value, METRICS, PP_VARIABLE_DECIMALS },
    { "differs", get_differs, METRICS, 0 },
    { 0 },
};

static const PpVariable category_variables[] = {
    { "name", pp_get_row_name, 0, 0 },
    { "coverage", get_value, CATEGORIES, PP_VARIABLE_AMOUNT },
    { 0 },
};

const PpRowSource pp_facts_source = {
    .name = "facts",
    .noun = "fact",
    .list = list_facts,
    .variables = { fact_variables },
    .is_prose = TRUE,
};

const PpRowSource pp_metrics_source = {
    .name = "metrics",
    .noun = "metric",
    .list = list_metrics,
    .variables = { metric_variables },
};

const PpRowSource pp_categories_source = {
    .name = "categories",
    .noun = "category row",
    .list = list_categories,
    .variables = { category_variables },
};
