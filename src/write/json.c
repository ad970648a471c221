/* The whole profile, and what was derived from it. docs/json.md describes the keys. */
#include "analyse/nest.h"
#include "base/rich.h"
#include "profile/keys.h"
#include "write/json_stream.h"
#include "write/writer.h"

/* The functions or the loops of a run. */
typedef struct {
    const PpBreakdown *breakdown;
    const PpSheet *sheet;
    const PpRowKey *keys;
    double (*derive)(const PpBreakdown *breakdown, guint row, PpMetric metric);
    guint count;
    /* Per metric: the row's key that holds the stated column, which `values` then leaves out. */
    const char *held_by[PP_METRIC_COUNT];
} Rows;

/* Sums of decimal fractions end in binary noise. */
static double
tidy(double value)
{
    return fabs(value) < 1e6 ? round(value * 1e9) / 1e9 : value;
}

static void
write_time(PpJson *json, const PpRun *run, const char *key, const char *weight_key, double time)
{
    pp_json_number(json, key, run->unit == NULL ? time : NAN);
    if (run->unit != NULL) {
        pp_json_number(json, weight_key, time);
    }
}

static void
write_rich(PpJson *json, const char *key, const char *rich)
{
    if (rich == NULL) {
        pp_json_text(json, key, NULL);
        return;
    }
    g_autofree char *plain = pp_rich_plain(rich);
    g_autoptr(GString) text = g_string_new(plain);

    g_string_replace(text, PP_NBSP, " ", 0);
    pp_json_text(json, key, text->str);
}

static void
write_known_count(PpJson *json, const char *key, guint count)
{
    pp_json_number(json, key, count > 0 ? (double)count : NAN);
}

static double
derive_for_function(const PpBreakdown *breakdown, guint row, PpMetric metric)
{
    const PpFunctionShare *share = &breakdown->functions[row];

    return metric == PP_METRIC_INCLUSIVE_PCT ? share->pct : share->time;
}

static double
derive_for_loop(const PpBreakdown *breakdown, guint row, PpMetric metric)
{
    const PpNestNode *node = &pp_breakdown_nest(breakdown)->nodes[row];

    switch (metric) {
    case PP_METRIC_EXCLUSIVE_PCT:
        return breakdown->loops[row].pct;
    case PP_METRIC_EXCLUSIVE_TIME:
        return breakdown->loops[row].time;
    case PP_METRIC_INCLUSIVE_PCT:
        return node->inclusive_pct;
    default:
        return node->inclusive_time;
    }
}

static gboolean
is_as_stated(const Rows *rows, PpMetric metric)
{
    const PpColumn *column = rows->sheet->by_metric[metric];

    for (guint row = 0; column != NULL && row < rows->count; row++) {
        double stated = pp_column_number(column, row);

        if (pp_compare_falling(stated, rows->derive(rows->breakdown, row, metric)) != 0) {
            return FALSE;
        }
    }
    return column != NULL && column->texts->len == 0;
}

/* Each stated number is written once, so that a script which changes it changes the profile. */
static void
write_columns(PpJson *json, const char *key, Rows *rows)
{
    for (const PpRowKey *row_key = rows->keys; row_key->key != NULL; row_key++) {
        if (is_as_stated(rows, row_key->metric)) {
            rows->held_by[row_key->metric] = pp_row_key(row_key, rows->breakdown->run);
        }
    }
    pp_json_open(json, key, '[');
    for (guint i = 0; i < rows->sheet->columns->len; i++) {
        const PpColumn *column = rows->sheet->columns->pdata[i];

        pp_json_open_line(json, NULL, '{');
        pp_json_text(json, "header", column->header);
        pp_json_text(json, "metric", pp_metric_keys[column->metric]);
        if (rows->held_by[column->metric] != NULL) {
            pp_json_text(json, "key", rows->held_by[column->metric]);
        }
        pp_json_close(json, '}');
    }
    pp_json_close(json, ']');
}

static void
write_shares(PpJson *json, const Rows *rows, guint row)
{
    for (const PpRowKey *key = rows->keys; key->key != NULL; key++) {
        double value = rows->derive(rows->breakdown, row, key->metric);

        value = rows->held_by[key->metric] != NULL ? value : tidy(value);
        if (key->weight_key == NULL) {
            pp_json_number(json, key->key, value);
        } else {
            write_time(json, rows->breakdown->run, key->key, key->weight_key, value);
        }
    }
}

static void
write_values(PpJson *json, const Rows *rows, guint row)
{
    pp_json_open(json, "values", '[');
    for (guint i = 0; i < rows->sheet->columns->len; i++) {
        const PpColumn *column = rows->sheet->columns->pdata[i];
        double number = pp_column_number(column, row);

        if (rows->held_by[column->metric] != NULL) {
            continue;
        }
        if (isnan(number)) {
            pp_json_text(json, NULL, pp_column_text(column, row));
        } else {
            pp_json_number(json, NULL, number);
        }
    }
    pp_json_close(json, ']');
}

static void
write_lines(PpJson *json, PpLines lines)
{
    pp_json_text(json, "file", lines.file);
    write_known_count(json, "first_line", lines.first_line);
    write_known_count(json, "last_line", lines.last_line);
}

static void
write_function(PpJson *json, const Rows *rows, guint row)
{
    const PpBreakdown *breakdown = rows->breakdown;
    const PpFunction *function = pp_run_function(breakdown->run, row);

    pp_json_open_line(json, NULL, '{');
    pp_json_text(json, "name", function->name);
    pp_json_text(json, "group", breakdown->groups[breakdown->functions[row].group].name);
    pp_json_text(json, "module", function->module);
    write_shares(json, rows, row);
    write_lines(json, function->lines);
    if (function->alias != NULL) {
        pp_json_text(json, "alias", function->alias);
    }
    pp_json_number(json, "input_row",
                   function->input_row == PP_NONE ? NAN : (double)function->input_row);
    write_values(json, rows, row);
    pp_json_close(json, '}');
}

static void
write_regions(PpJson *json, const GArray *regions)
{
    pp_json_open(json, "regions", '[');
    for (guint i = 0; i < regions->len; i++) {
        pp_json_open(json, NULL, '{');
        write_lines(json, g_array_index(regions, PpLines, i));
        pp_json_close(json, '}');
    }
    pp_json_close(json, ']');
}

static void
write_stated_place(PpJson *json, const PpRun *run, guint row)
{
    const PpLoop *loop = pp_run_loop(run, row);
    const GArray *regions = g_hash_table_lookup(run->loop_regions, GUINT_TO_POINTER(row));

    write_lines(json, loop->lines);
    pp_json_number(json, "function_index", loop->function);
    if (loop->parent_is_stated) {
        pp_json_number(json, "parent_index", loop->parent == PP_NONE ? NAN : (double)loop->parent);
    }
    pp_json_text(json, "level", pp_level_keys[loop->level]);
    if (loop->has_children) {
        pp_json_flag(json, "has_children", TRUE);
    }
    if (loop->has_more_regions) {
        pp_json_flag(json, "has_more_regions", TRUE);
    }
    if (regions != NULL) {
        write_regions(json, regions);
    }
}

static void
write_loop(PpJson *json, const Rows *rows, guint row)
{
    const PpRun *run = rows->breakdown->run;
    const PpLoop *loop = pp_run_loop(run, row);
    const PpFunction *function = pp_run_function(run, loop->function);
    const PpNestNode *node = &pp_breakdown_nest(rows->breakdown)->nodes[row];
    gboolean has_parent = node->parent != PP_NONE && node->link != PP_LINK_UNPLACED;

    pp_json_open_line(json, NULL, '{');
    pp_json_number(json, "id", loop->id);
    pp_json_text(json, "module", function->module);
    pp_json_text(json, "function", function->name);
    write_shares(json, rows, row);
    pp_json_number(json, "parent", has_parent ? (double)pp_run_loop(run, node->parent)->id : NAN);
    pp_json_text(json, "link", pp_link_name(node->link));
    write_stated_place(json, run, row);
    write_values(json, rows, row);
    pp_json_close(json, '}');
}

static void
write_rows(PpJson *json, const PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    Rows functions = { .breakdown = breakdown,
                       .sheet = &run->function_values,
                       .keys = pp_function_row_keys,
                       .derive = derive_for_function,
                       .count = run->functions->len };
    Rows loops = { .breakdown = breakdown,
                   .sheet = &run->loop_values,
                   .keys = pp_loop_row_keys,
                   .derive = derive_for_loop,
                   .count = run->loops->len };

    write_columns(json, "function_columns", &functions);
    pp_json_open(json, "functions", '[');
    for (guint row = 0; row < functions.count; row++) {
        write_function(json, &functions, row);
    }
    pp_json_close(json, ']');
    write_columns(json, "loop_columns", &loops);
    pp_json_open(json, "loops", '[');
    for (guint row = 0; row < loops.count; row++) {
        write_loop(json, &loops, row);
    }
    pp_json_close(json, ']');
}

static void
write_measures(PpJson *json, const char *key, const PpMeasure *measures, guint count)
{
    pp_json_open(json, key, '[');
    for (guint i = 0; i < count; i++) {
        pp_json_open_line(json, NULL, '{');
        pp_json_text(json, "name", measures[i].name);
        pp_json_number(json, "value", measures[i].value);
        pp_json_close(json, '}');
    }
    pp_json_close(json, ']');
}

static void
write_experiment(PpJson *json, const PpRun *run)
{
    pp_json_text(json, "clock", run->clock);
    pp_json_number(json, "resolution", run->resolution);
    write_known_count(json, "threads", run->threads);
    write_known_count(json, "processes", run->processes);
    pp_json_open(json, "facts", '{');
    for (PpFact fact = 0; fact < PP_FACT_COUNT; fact++) {
        pp_json_text(json, pp_fact_keys[fact], run->facts[fact]);
    }
    pp_json_close(json, '}');
    write_measures(json, "categories", (const PpMeasure *)run->categories->data,
                   run->categories->len);
    write_measures(json, "global_metrics", (const PpMeasure *)run->global_metrics->data,
                   run->global_metrics->len);
    write_known_count(json, "repeat_count", run->repeat_count);
    pp_json_open_line(json, "repeats", '[');
    for (guint i = 0; i < run->repeats->len; i++) {
        pp_json_number(json, NULL, g_array_index(run->repeats, double, i));
    }
    pp_json_close(json, ']');
}

static void
write_run(PpJson *json, const PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    double profiled_time = pp_or(run->profiled_time, tidy(breakdown->profiled_time));

    pp_json_open(json, NULL, '{');
    pp_json_text(json, "label", run->label);
    pp_json_flag(json, "label_is_default", !run->label_is_stated);
    pp_json_number(json, "input", run->input);
    pp_json_text(json, "listing", pp_listing_keys[run->listing]);
    pp_json_text(json, "unit", run->unit);
    write_time(json, run, "wall_time_s", "wall_weight", pp_or(run->wall_time, profiled_time));
    pp_json_flag(json, "wall_time_estimated", isnan(run->wall_time));
    write_time(json, run, "profiled_time_s", "weight", profiled_time);
    pp_json_flag(json, "profiled_time_estimated", isnan(run->profiled_time));
    pp_json_number(json, "unlisted_pct", tidy(breakdown->unlisted_pct));
    write_known_count(json, "team_threads", breakdown->team_threads);
    write_experiment(json, run);
    write_rows(json, breakdown);
    pp_json_close(json, '}');
}

static void
write_input(PpJson *json, const PpInput *input)
{
    pp_json_open(json, NULL, '{');
    pp_json_text(json, "name", input->name);
    pp_json_text(json, "format", input->format);
    pp_json_text(json, "sha256", input->sha256);
    pp_json_number(json, "skipped_lines", input->skipped_lines);
    pp_json_number(json, "redacted_paths", input->redacted_paths);
    pp_json_open(json, "notes", '[');
    for (guint i = 0; i < input->notes->len; i++) {
        pp_json_text(json, NULL, input->notes->pdata[i]);
    }
    pp_json_close(json, ']');
    pp_json_close(json, '}');
}

static void
write_by_label(PpJson *json, const PpProfile *profile, const char *key, const double *times)
{
    pp_json_open_line(json, key, '{');
    for (guint i = 0; i < profile->runs->len; i++) {
        pp_json_number(json, pp_profile_run(profile, i)->label, tidy(times[i]));
    }
    pp_json_close(json, '}');
}

static void
write_times(PpJson *json, const PpProfile *profile, const char *key, const char *weight_key,
            const double *times)
{
    gboolean is_seconds = pp_profile_run(profile, 0)->unit == NULL;

    if (!is_seconds) {
        pp_json_text(json, key, NULL);
    }
    write_by_label(json, profile, is_seconds ? key : weight_key, times);
}

static void
write_comparison(PpJson *json, const PpProfile *profile, const PpComparison *comparison)
{
    if (comparison == NULL) {
        pp_json_text(json, "comparison", NULL);
        return;
    }
    pp_json_open(json, "comparison", '{');
    pp_json_text(json, "baseline", pp_profile_run(profile, comparison->baseline)->label);
    pp_json_text(json, "best", pp_profile_run(profile, comparison->best)->label);
    pp_json_text(json, "unit", pp_profile_run(profile, 0)->unit);
    write_times(json, profile, "totals_s", "totals", comparison->totals);
    pp_json_open(json, "rows", '[');
    for (guint i = 0; i < comparison->row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];

        pp_json_open_line(json, NULL, '{');
        pp_json_text(json, "name", row->name);
        pp_json_text(json, "module", row->module);
        write_times(json, profile, "time_s", "weight", row->time);
        pp_json_number(json, "input_rows", row->input_rows);
        pp_json_flag(json, "is_guess", row->is_guess);
        pp_json_close(json, '}');
    }
    pp_json_close(json, ']');
    pp_json_close(json, '}');
}

static void
write_finding(PpJson *json, const PpProfile *profile, const PpFinding *finding)
{
    g_autofree char *text =
        g_strconcat(finding->title, finding->text != NULL ? ". " : ".", finding->text, NULL);
    const PpRun *run = pp_profile_run(profile, finding->run != PP_NONE ? finding->run : 0);

    pp_json_open(json, NULL, '{');
    pp_json_text(json, "rule", finding->rule);
    write_rich(json, "title", finding->title);
    write_rich(json, "text", text);
    write_rich(json, "place", finding->place);
    write_rich(json, "action", finding->action);
    write_rich(json, "caveat", finding->caveat);
    write_time(json, run, "saved_time_s", "saved_weight", tidy(finding->saved_time));
    pp_json_number(json, "speedup", tidy(finding->speedup));
    pp_json_close(json, '}');
}

static gboolean
write_json(const PpWriteJob *job, GString *out, G_GNUC_UNUSED GError **error)
{
    const PpAnalysis *analysis = job->analysis;
    const PpProfile *profile = analysis->profile;
    PpJson json = { .out = out };

    pp_json_open(&json, NULL, '{');
    pp_json_number(&json, "perfplate", PP_JSON_VERSION);
    pp_json_open(&json, "inputs", '[');
    for (guint i = 0; i < profile->inputs->len; i++) {
        write_input(&json, pp_profile_input(profile, i));
    }
    pp_json_close(&json, ']');
    pp_json_open(&json, "runs", '[');
    for (guint i = 0; i < analysis->run_count; i++) {
        write_run(&json, analysis->breakdowns[i]);
    }
    pp_json_close(&json, ']');
    write_comparison(&json, profile, analysis->comparison);
    pp_json_open(&json, "findings", '[');
    for (guint i = 0; i < analysis->findings->len; i++) {
        write_finding(&json, profile, pp_analysis_finding(analysis, i));
    }
    pp_json_close(&json, ']');
    pp_json_open(&json, "caveats", '[');
    for (guint i = 0; i < analysis->caveats->len; i++) {
        write_rich(&json, NULL, analysis->caveats->pdata[i]);
    }
    pp_json_close(&json, ']');
    pp_json_close(&json, '}');
    g_string_append_c(out, '\n');
    return TRUE;
}

const PpWriter pp_json_writer = { .extension = "json", .write = write_json };
