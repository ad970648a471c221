#include "analyse/comparison.h"

#include <string.h>

#include "analyse/comparison_threads.h"
#include "analyse/flags.h"
#include "analyse/matching.h"
#include "analyse/names.h"

static const char *
unit_name(const PpRun *run)
{
    return run->unit != NULL ? run->unit : "seconds";
}

static gboolean
all_state_totals(PpBreakdown *const *breakdowns, guint run_count)
{
    for (guint run = 0; run < run_count; run++) {
        if (!(breakdowns[run]->run->wall_time > 0)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
check_comparable(PpBreakdown *const *breakdowns, guint run_count, GError **error)
{
    const PpRun *first = breakdowns[0]->run;
    const PpRun *clocked = NULL;
    gboolean has_totals = all_state_totals(breakdowns, run_count);

    for (guint i = 0; i < run_count; i++) {
        const PpRun *run = breakdowns[i]->run;

        if (!has_totals && !(breakdowns[i]->listed_time > 0)) {
            return pp_fail(error, PP_ERROR_NO_DATA,
                           "cannot compare \"%s\": it %s, and shares of different totals say "
                           "nothing about speed; give a profile with times",
                           run->label,
                           breakdowns[i]->listed_pct > 0 ? "has percentages only" : "has no time");
        }
    }
    for (guint i = 0; i < run_count; i++) {
        const PpRun *run = breakdowns[i]->run;

        if (g_strcmp0(run->unit, first->unit) != 0) {
            return pp_fail(error, PP_ERROR_NO_DATA,
                           "cannot compare \"%s\", in %s, with \"%s\", in %s; profile both in the "
                           "same unit, or report on each alone",
                           first->label, unit_name(first), run->label, unit_name(run));
        }
        if (run->clock != NULL && clocked != NULL && strcmp(run->clock, clocked->clock) != 0) {
            return pp_fail(error, PP_ERROR_NO_DATA,
                           "cannot compare \"%s\", timed by %s, with \"%s\", timed by %s, since "
                           "they count time differently; profile both in the same way, or report "
                           "on each alone",
                           clocked->label, clocked->clock, run->label, run->clock);
        }
        clocked = clocked == NULL && run->clock != NULL ? run : clocked;
    }
    return TRUE;
}

static void
add_to_cell(const PpMatching *matching, const double **cells, guint run, double value)
{
    if (!isnan(value)) {
        double *sums = *cells != NULL ? (double *)*cells : pp_matching_new_cells(matching);

        sums[run] = pp_sum(sums[run], value);
        *cells = sums;
    }
}

/* `counted` holds the table rows of this run's input that earlier runs had too. */
static void
fill_cells(const PpMatching *matching, guint run, GHashTable *counted)
{
    const PpBreakdown *breakdown = matching->breakdowns[run];
    const PpSheet *values = &breakdown->run->function_values;

    for (guint i = 0; i < breakdown->run->functions->len; i++) {
        const PpFunctionShare *share = &breakdown->functions[i];
        PpComparedRow *row = pp_matching_row(matching, matching->row_of_group[run][share->group]);
        guint input_row = pp_run_function(breakdown->run, i)->input_row;

        row->has_parts |= !isnan(row->time[run]);
        add_to_cell(matching, &row->time, run, share->time);
        add_to_cell(matching, &row->gflops, run,
                    share->time * pp_sheet_number(values, PP_METRIC_GFLOPS, i));
        add_to_cell(matching, &row->least_time, run,
                    pp_sheet_number(values, PP_METRIC_REPEATS_MIN_TIME, i));
        add_to_cell(matching, &row->most_time, run,
                    pp_sheet_number(values, PP_METRIC_REPEATS_MAX_TIME, i));
        row->input_rows +=
            counted == NULL || g_hash_table_add(counted, GUINT_TO_POINTER(input_row)) ? 1 : 0;
    }
}

static void
fill_rows(const PpMatching *matching)
{
    PpBreakdown *const *breakdowns = matching->breakdowns;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    const double *no_rates = pp_matching_new_cells(matching);

    for (guint run = 0; run < matching->run_count; run++) {
        guint input = breakdowns[run]->run->input;
        gboolean is_first = run == 0 || breakdowns[run - 1]->run->input != input;
        gboolean is_last =
            run + 1 == matching->run_count || breakdowns[run + 1]->run->input != input;

        if (is_first) {
            g_hash_table_remove_all(counted);
        }
        fill_cells(matching, run, is_first && is_last ? NULL : counted);
    }
    for (guint i = 0; i < matching->rows->len; i++) {
        PpComparedRow *row = pp_matching_row(matching, i);

        /* So far the cells hold work; a rate is work over time. */
        for (guint run = 0; row->gflops != NULL && run < matching->run_count; run++) {
            ((double *)row->gflops)[run] =
                row->time[run] > 0 ? row->gflops[run] / row->time[run] : NAN;
        }
        row->gflops = row->gflops != NULL ? row->gflops : no_rates;
    }
}

/* A thread that waits longest in a runtime only repeats another row's time, so such rows keep
 * theirs. */
static void
fill_costs(const PpMatching *matching)
{
    for (guint run = 0; matching->by_slowest_thread && run < matching->run_count; run++) {
        const PpBreakdown *breakdown = matching->breakdowns[run];

        for (guint i = 0; i < breakdown->group_count; i++) {
            const PpGroup *group = &breakdown->groups[i];
            PpComparedRow *row = pp_matching_row(matching, matching->row_of_group[run][i]);

            if (!row->is_waiting && !isnan(group->time)) {
                add_to_cell(matching, &row->cost, run, pp_or(group->slowest_time, group->time));
            }
        }
    }
    for (guint i = 0; i < matching->rows->len; i++) {
        PpComparedRow *row = pp_matching_row(matching, i);

        row->cost = row->cost != NULL ? row->cost : row->time;
    }
}

static double
total_of(const PpBreakdown *breakdown, gboolean is_stated, double listed)
{
    if (is_stated) {
        return breakdown->run->wall_time;
    }
    /* A list of loops is only a part of its run, and a different part in each build. */
    gboolean knows_more =
        !breakdown->profiled_time_is_estimated || breakdown->run->listing == PP_LISTING_LOOPS;

    return knows_more && breakdown->profiled_time > listed ? breakdown->profiled_time : listed;
}

/* Sets the totals, and adds a row for what they hold beyond the functions. */
static void
add_up(PpComparison *comparison, PpMatching *matching)
{
    double *totals = pp_matching_new_cells(matching);
    double *rest = pp_matching_new_cells(matching);
    gboolean has_rest = FALSE;

    comparison->totals_are_stated = all_state_totals(matching->breakdowns, matching->run_count);
    for (guint run = 0; run < matching->run_count; run++) {
        double listed = 0;

        for (guint i = 0; i < matching->rows->len; i++) {
            listed += pp_or(pp_matching_row(matching, i)->time[run], 0);
        }
        totals[run] = total_of(matching->breakdowns[run], comparison->totals_are_stated, listed);
        rest[run] = fabs(totals[run] - listed) > listed * PP_EPSILON ? totals[run] - listed : 0;
        has_rest |= rest[run] != 0;
    }
    comparison->totals = totals;
    if (has_rest) {
        const char *name = comparison->totals_are_stated ? "Not sampled" : "Not listed";
        PpComparedRow row = { .kind = PP_COMPARED_NOT_SAMPLED,
                              .name = name,
                              .label = name,
                              .module = "",
                              .time = rest,
                              .cost = rest,
                              .gflops = pp_matching_new_cells(matching) };

        g_array_append_val(matching->rows, row);
    }
}

static void
measure_spread(PpComparison *comparison, const PpMatching *matching)
{
    double *least = pp_matching_new_cells(matching);
    double *most = pp_matching_new_cells(matching);

    for (guint run = 0; run < matching->run_count; run++) {
        const PpRun *source = matching->breakdowns[run]->run;
        double total = comparison->totals[run];
        /* The repetitions are wall times, which the total may not be. */
        double scale = source->wall_time > 0 ? total / source->wall_time : 1;

        least[run] = most[run] = total;
        for (guint i = 0; i < source->repeats->len; i++) {
            least[run] = fmin(least[run], g_array_index(source->repeats, double, i) * scale);
            most[run] = fmax(most[run], g_array_index(source->repeats, double, i) * scale);
        }
    }
    comparison->least_totals = least;
    comparison->most_totals = most;
}

typedef struct {
    const PpComparedRow *row;
    double share; /* its largest of any run's total */
} RankedRow;

static int
by_share(gconstpointer left, gconstpointer right)
{
    const RankedRow *a = left;
    const RankedRow *b = right;
    int order = b->row->is_kept - a->row->is_kept;

    order = order != 0 ? order : pp_compare_falling(a->share, b->share);
    return order != 0 ? order : (a->row > b->row) - (a->row < b->row);
}

static void
rank_rows(PpComparison *comparison, const PpMatching *matching)
{
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(RankedRow));

    for (guint i = 0; i < matching->rows->len; i++) {
        RankedRow entry = { pp_matching_row(matching, i), NAN };

        for (guint run = 0; run < matching->run_count; run++) {
            entry.share = fmax(entry.share, entry.row->time[run] / comparison->totals[run]);
        }
        g_array_append_val(ranked, entry);
    }
    g_array_sort(ranked, by_share);
    comparison->rows = pp_arena_new0(comparison->arena, PpComparedRow, ranked->len);
    comparison->row_count = ranked->len;
    for (guint i = 0; i < ranked->len; i++) {
        comparison->rows[i] = *g_array_index(ranked, RankedRow, i).row;
        comparison->kept_row_count += comparison->rows[i].is_kept ? 1 : 0;
        comparison->input_rows += comparison->rows[i].input_rows;
    }
}

/* Any two programs share main and some of the system, so these count only if they are most of it.
 */
static gboolean
are_related(const PpComparison *comparison, guint a, guint b)
{
    double listed[2] = { 0 };
    double common[2] = { 0 };
    double telling[2] = { 0 };

    for (guint i = 0; i < comparison->row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];
        gboolean is_common = !isnan(row->time[a]) && !isnan(row->time[b]);
        gboolean tells =
            pp_row_is_own_function(row) && !row->is_guess && !pp_name_is_main(row->name);

        for (guint side = 0; side < 2 && row->kind != PP_COMPARED_NOT_SAMPLED; side++) {
            double time = pp_or(row->time[side == 0 ? a : b], 0);

            listed[side] += time;
            common[side] += is_common ? time : 0;
            telling[side] += is_common && tells ? time : 0;
        }
    }
    return telling[0] > listed[0] / 100 || telling[1] > listed[1] / 100 ||
           (common[0] > listed[0] / 2 && common[1] > listed[1] / 2);
}

static void
rank_runs(PpComparison *comparison)
{
    comparison->best = comparison->worst = comparison->baseline;
    for (guint run = 0; run < comparison->run_count; run++) {
        if (comparison->totals[run] < comparison->totals[comparison->best]) {
            comparison->best = run;
        }
        if (comparison->totals[run] > comparison->totals[comparison->worst]) {
            comparison->worst = run;
        }
        comparison->is_unrelated |=
            run != comparison->baseline && !are_related(comparison, comparison->baseline, run);
    }
    comparison->explaining_row = pp_explaining_row(comparison, comparison->worst, comparison->best);
}

static gboolean
match(PpMatching *matching, PpComparison *comparison)
{
    if (!pp_match_functions(matching)) {
        return FALSE;
    }
    fill_rows(matching);
    fill_costs(matching);
    return pp_match_loops(matching, comparison);
}

PpComparison *
pp_comparison_new(PpBreakdown *const *breakdowns, guint run_count, guint baseline,
                  const PpGrouping *grouping, GError **error)
{
    if (!check_comparable(breakdowns, run_count, error)) {
        return NULL;
    }
    PpComparison *comparison = g_new0(PpComparison, 1);
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(PpComparedRow));
    PpMatching matching = {
        .arena = pp_arena_new(), .breakdowns = breakdowns, .run_count = run_count, .rows = rows
    };

    comparison->arena = matching.arena;
    comparison->run_count = run_count;
    comparison->baseline = baseline;
    comparison->own_flags = pp_own_flags(comparison->arena, breakdowns, run_count);
    pp_compare_threads(comparison, breakdowns);
    matching.by_slowest_thread = comparison->goes_by_slowest_thread;
    matching.is_ungrouped = grouping->ungrouped;
    /* One binary has nothing inlined or renamed from run to run. */
    matching.code_may_move = !grouping->ungrouped && !comparison->is_scaling_study;
    if (!match(&matching, comparison)) {
        pp_fail(error, PP_ERROR_LIMIT,
                "comparing these %s takes more than %s cells, since they share few functions or "
                "loops; compare fewer at a time, or report on each with \"perfplate site\"",
                pp_count(run_count, "run").text, pp_fixed(PP_MAX_COMPARED_CELLS, 0).text);
        pp_comparison_free(comparison);
        return NULL;
    }
    guint function_rows = rows->len;

    add_up(comparison, &matching);
    if (rows->len > function_rows) {
        pp_matching_row(&matching, function_rows)->is_kept = grouping->only == NULL;
    }
    measure_spread(comparison, &matching);
    rank_rows(comparison, &matching);
    rank_runs(comparison);
    return comparison;
}

void
pp_comparison_free(PpComparison *comparison)
{
    if (comparison != NULL) {
        pp_arena_free(comparison->arena);
        g_free(comparison);
    }
}
