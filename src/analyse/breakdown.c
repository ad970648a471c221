#include "analyse/breakdown.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/categories.h"
#include "analyse/groups.h"
#include "analyse/names.h"
#include "analyse/nest.h"
#include "analyse/runtime.h"
#include "analyse/shares.h"

/* Where an array of rows keeps each row's percentage, which its time follows. */
typedef struct {
    const void *first_pct;
    gsize stride;
} Heats;

#define HEATS(rows) ((Heats){ &(rows)[0].pct, sizeof(rows)[0] })

static int
compare_heat(const void *a, const void *b, void *data)
{
    const Heats *heats = data;
    guint left = *(const guint *)a;
    guint right = *(const guint *)b;
    PpLoopShare first;
    PpLoopShare second;

    memcpy(&first, (const char *)heats->first_pct + left * heats->stride, sizeof first);
    memcpy(&second, (const char *)heats->first_pct + right * heats->stride, sizeof second);

    int order = pp_compare_falling(first.pct, second.pct);

    order = order != 0 ? order : pp_compare_falling(first.time, second.time);
    return order != 0 ? order : (left > right) - (left < right);
}

/* The rows' indices, hottest first; equal rows keep their order. The caller frees it. */
static guint *
rank(Heats heats, guint count)
{
    guint *order = g_new(guint, count + 1);
    guint sorted = 1;

    for (guint i = 0; i < count; i++) {
        order[i] = i;
    }
    /* Profilers mostly list their rows in this order already. */
    while (sorted < count && compare_heat(&order[sorted - 1], &order[sorted], &heats) < 0) {
        sorted++;
    }
    if (sorted < count) {
        qsort_r(order, count, sizeof *order, compare_heat, &heats);
    }
    return order;
}

static void
total_groups(PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    const PpSheet *functions = &run->function_values;
    gboolean by_loops = run->listing == PP_LISTING_LOOPS;

    for (guint i = 0; i < breakdown->group_count; i++) {
        PpGroup *group = &breakdown->groups[i];

        group->pct = group->time = group->slowest_time = group->threads = NAN;
    }
    for (guint i = 0; i < run->functions->len; i++) {
        PpGroup *group = &breakdown->groups[breakdown->functions[i].group];

        group->function_count++;
        group->pct = pp_sum(group->pct, breakdown->functions[i].pct);
        group->time = pp_sum(group->time, breakdown->functions[i].time);
        group->slowest_time = pp_sum(
            group->slowest_time, pp_sheet_number(functions, PP_METRIC_SLOWEST_INCLUSIVE_TIME, i));
        group->threads = fmax(group->threads, pp_sheet_number(functions, PP_METRIC_THREADS, i));
    }
    for (guint i = 0; i < run->loops->len; i++) {
        PpGroup *group = &breakdown->groups[pp_loop_group(breakdown, i)];

        group->loop_count++;
        group->loops_with_time += breakdown->loops[i].pct > 0;
        group->loops_with_source += pp_run_loop(run, i)->lines.file != NULL;
        group->threads =
            fmax(group->threads, pp_sheet_number(&run->loop_values, PP_METRIC_THREADS, i));
        if (by_loops) {
            group->slowest_time =
                pp_sum(group->slowest_time,
                       pp_sheet_number(&run->loop_values, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, i));
        }
    }
}

static gboolean
is_selected(const char *name, const PpGrouping *grouping)
{
    const char *original =
        grouping->originals != NULL ? g_hash_table_lookup(grouping->originals, name) : NULL;

    return *name != '\0' &&
           g_regex_match(grouping->only, original != NULL ? original : name, 0, NULL);
}

static gboolean
is_kept(const PpGroup *group, const PpGrouping *grouping)
{
    return grouping->only == NULL || is_selected(group->short_name, grouping) ||
           is_selected(group->module, grouping);
}

static void
rank_groups(PpBreakdown *breakdown, const PpGrouping *grouping)
{
    guint count = breakdown->group_count;
    g_autofree guint *order = rank(HEATS(breakdown->groups), count);
    g_autofree guint *places = g_new(guint, count);
    guint next = 0;

    for (guint i = 0; i < count; i++) {
        places[order[i]] = is_kept(&breakdown->groups[order[i]], grouping) ? next++ : PP_NONE;
    }
    breakdown->kept_group_count = next;
    for (guint i = 0; i < count; i++) {
        places[order[i]] = places[order[i]] == PP_NONE ? next++ : places[order[i]];
    }
    for (guint i = 0; i < breakdown->run->functions->len; i++) {
        breakdown->functions[i].group = places[breakdown->functions[i].group];
    }
    for (guint i = 0; i < count; i++) {
        while (places[i] != i) {
            guint place = places[i];
            PpGroup displaced = breakdown->groups[place];

            breakdown->groups[place] = breakdown->groups[i];
            breakdown->groups[i] = displaced;
            places[i] = places[place];
            places[place] = place;
        }
    }
}

static void
list_functions(PpBreakdown *breakdown)
{
    guint count = breakdown->run->functions->len;
    g_autofree guint *order = rank(HEATS(breakdown->functions), count);
    g_autofree guint *next = g_new(guint, breakdown->group_count);
    guint *members = pp_arena_new0(breakdown->arena, guint, count + 1);

    for (guint i = 0, start = 0; i < breakdown->group_count; i++) {
        breakdown->groups[i].functions = members + start;
        next[i] = start;
        start += breakdown->groups[i].function_count;
    }
    for (guint i = 0; i < count; i++) {
        members[next[breakdown->functions[order[i]].group]++] = order[i];
    }
}

static void
list_loops(PpBreakdown *breakdown)
{
    guint count = breakdown->run->loops->len;
    guint *order = pp_arena_keep(breakdown->arena, rank(HEATS(breakdown->loops), count));
    g_autoptr(GArray) left_out = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree guint *next = g_new(guint, breakdown->group_count);
    guint *members = pp_arena_new0(breakdown->arena, guint, count + 1);

    for (guint i = 0, start = 0; i < breakdown->group_count; i++) {
        breakdown->groups[i].loops = members + start;
        next[i] = start;
        start += breakdown->groups[i].loop_count;
    }
    for (guint i = 0; i < count; i++) {
        guint group = pp_loop_group(breakdown, order[i]);

        members[next[group]++] = order[i];
        if (group < breakdown->kept_group_count) {
            order[breakdown->kept_loop_count++] = order[i];
        } else {
            g_array_append_val(left_out, order[i]);
        }
    }
    for (guint i = 0; i < left_out->len; i++) {
        order[breakdown->kept_loop_count + i] = g_array_index(left_out, guint, i);
    }
    breakdown->loops_by_heat = order;
}

static gboolean
shows_source(const PpRun *run, const PpGroup *group)
{

    for (guint i = 0; i < group->function_count; i++) {
        guint function = group->functions[i];

        if (pp_run_function(run, function)->lines.file != NULL ||
            pp_sheet_text(&run->function_values, PP_METRIC_COMPILE_OPTIONS, function) != NULL) {
            return TRUE;
        }
    }
    return group->loops_with_source > 0;
}

static void
find_sources(PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    g_autoptr(GHashTable) with_source = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];

        if (!g_hash_table_contains(with_source, group->module) && shows_source(run, group)) {
            g_hash_table_add(with_source, (gpointer)group->module);
        }
    }
    /* A format that never tells of source shows nothing by its absence, but ONE View charges the
     * system's stripped libraries to their exported symbols whatever the page. */
    gboolean tells_of_source = g_hash_table_size(with_source) > 0 || run->loops->len > 0;

    for (guint i = 0; i < breakdown->group_count; i++) {
        PpGroup *group = &breakdown->groups[i];
        gboolean is_told = tells_of_source ||
                           (pp_run_is_from_one_view(run) && pp_module_is_library(group->module) &&
                            pp_module_is_system(group->module));

        group->has_source =
            !is_told || *group->module == '\0' || g_hash_table_contains(with_source, group->module);
        group->name_is_doubtful = !group->has_source && pp_module_is_library(group->module) &&
                                  !pp_name_is_placeholder(group->short_name);
    }
}

static void
total_loops(PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    g_autofree guint8 *is_parent = g_new0(guint8, run->loops->len);

    breakdown->loops_pct = breakdown->loops_time = breakdown->innermost_pct = NAN;
    for (guint i = 0; run->listing != PP_LISTING_LOOPS && i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);

        if (loop->parent_is_stated && loop->parent < run->loops->len) {
            is_parent[loop->parent] = TRUE;
        }
    }
    for (guint i = 0; i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);
        double pct = breakdown->loops[i].pct;
        gboolean is_innermost =
            loop->level != PP_LEVEL_UNKNOWN
                ? loop->level == PP_LEVEL_SINGLE || loop->level == PP_LEVEL_INNERMOST
                : !loop->has_children && !is_parent[i];

        breakdown->loops_pct = pp_sum(breakdown->loops_pct, pct);
        breakdown->loops_time = pp_sum(breakdown->loops_time, breakdown->loops[i].time);
        if (loop->level != PP_LEVEL_UNKNOWN || loop->parent_is_stated ||
            run->listing == PP_LISTING_TREE) {
            breakdown->innermost_pct = pp_sum(breakdown->innermost_pct, is_innermost ? pct : 0);
        }
    }
}

/* Missing if either is, and never a negative or a mere trace of arithmetic. */
static double
remainder_of(double whole, double part)
{
    return whole - part < whole * 1e-9 ? 0 : whole - part;
}

static gboolean
spreads_waiting(const PpBreakdown *breakdown)
{
    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        double rounding = breakdown->run->resolution * (group->function_count + 1);

        if (group->pct >= 5 && group->slowest_time + rounding < 0.9 * group->time) {
            return TRUE;
        }
    }
    return FALSE;
}

static void
total_run(PpBreakdown *breakdown)
{
    breakdown->listed_pct = breakdown->listed_time = NAN;
    for (guint i = 0; i < breakdown->group_count; i++) {
        breakdown->listed_pct = pp_sum(breakdown->listed_pct, breakdown->groups[i].pct);
        breakdown->listed_time = pp_sum(breakdown->listed_time, breakdown->groups[i].time);
    }
    breakdown->unlisted_pct = remainder_of(100, breakdown->listed_pct);
    breakdown->unlisted_time = remainder_of(breakdown->profiled_time, breakdown->listed_time);
    if (breakdown->unlisted_pct == 0 && breakdown->unlisted_time > 0) {
        breakdown->unlisted_time = 0;
    }
}

PpBreakdown *
pp_breakdown_new(const PpRun *run, const PpGrouping *grouping)
{
    PpBreakdown *breakdown = g_new0(PpBreakdown, 1);

    breakdown->run = run;
    breakdown->arena = pp_arena_new();
    breakdown->functions =
        pp_arena_new0(breakdown->arena, PpFunctionShare, run->functions->len + 1);
    breakdown->loops = pp_arena_new0(breakdown->arena, PpLoopShare, run->loops->len + 1);
    pp_breakdown_measure(breakdown);
    pp_breakdown_group(breakdown, grouping);
    total_groups(breakdown);
    rank_groups(breakdown, grouping);
    list_functions(breakdown);
    list_loops(breakdown);
    pp_breakdown_name_groups(breakdown);
    find_sources(breakdown);
    total_loops(breakdown);
    total_run(breakdown);
    breakdown->spreads_waiting = spreads_waiting(breakdown);
    pp_breakdown_categorize(breakdown);
    return breakdown;
}

void
pp_breakdown_free(PpBreakdown *breakdown)
{
    if (breakdown == NULL) {
        return;
    }
    pp_nest_free(breakdown->nest);
    pp_arena_free(breakdown->arena);
    g_free(breakdown);
}

gboolean
pp_group_name_is_trusted(const PpGroup *group)
{
    return !group->name_is_doubtful && !pp_name_is_placeholder(group->short_name);
}

gboolean
pp_run_counts_time(const PpRun *run)
{
    return run->unit == NULL || strstr(run->unit, "cycles") != NULL ||
           g_strv_contains((const char *const[]){ "samples", "counts", "ticks", NULL }, run->unit);
}
