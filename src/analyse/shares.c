#include "analyse/shares.h"

#include "analyse/names.h"
#include "analyse/nest.h"

/* Smaller cells are mostly rounding, and would bias the ratio of time to coverage. */
#define RELIABLE_CELL 0.1
/* From this many rows on, their rounding adds up to a part of the run. */
#define MANY_ROWS 100

typedef struct {
    double pct, time;
} Sum;

static gboolean
lists_only_loops(const PpRun *run)
{
    return run->listing == PP_LISTING_LOOPS;
}

/* 100 · Σ time ÷ Σ coverage; missing if the rows cover too little to tell. */
static double
time_over_coverage(const PpSheet *sheet, guint rows, PpMetric pct_metric, PpMetric time_metric)
{
    Sum reliable = { 0 };
    Sum all = { 0 };

    for (guint i = 0; i < rows; i++) {
        double pct = pp_sheet_number(sheet, pct_metric, i);
        double time = pp_sheet_number(sheet, time_metric, i);

        if (pct >= 0 && time >= 0) {
            all = (Sum){ all.pct + pct, all.time + time };
        }
        if (pct >= RELIABLE_CELL && time >= RELIABLE_CELL) {
            reliable = (Sum){ reliable.pct + pct, reliable.time + time };
        }
    }
    Sum used = reliable.pct > 0 ? reliable : all;

    return all.pct >= 1 && used.time > 0 ? 100 * used.time / used.pct : NAN;
}

static double
estimate_profiled_time(const PpRun *run)
{
    const PpSheet *sheet = lists_only_loops(run) ? &run->loop_values : &run->function_values;
    guint rows = lists_only_loops(run) ? run->loops->len : run->functions->len;
    gboolean is_exclusive = lists_only_loops(run) ? pp_sheet_has(sheet, PP_METRIC_EXCLUSIVE_PCT)
                                                  : !pp_sheet_has(sheet, PP_METRIC_INCLUSIVE_PCT);

    return is_exclusive
               ? time_over_coverage(sheet, rows, PP_METRIC_EXCLUSIVE_PCT, PP_METRIC_EXCLUSIVE_TIME)
               : time_over_coverage(sheet, rows, PP_METRIC_INCLUSIVE_PCT, PP_METRIC_INCLUSIVE_TIME);
}

/* The stated exclusive value, or the inclusive one less those of the loops inside. */
static double
exclusive_value(const PpBreakdown *breakdown, guint loop, PpMetric exclusive, PpMetric inclusive)
{
    const PpRun *run = breakdown->run;
    const PpSheet *sheet = &run->loop_values;
    const PpLoop *row = pp_run_loop(run, loop);

    if (pp_sheet_has(sheet, exclusive) || !pp_sheet_has(sheet, inclusive)) {
        return pp_sheet_number(sheet, exclusive, loop);
    }
    double value = pp_sheet_number(sheet, inclusive, loop);

    if (run->listing != PP_LISTING_TREE && !row->parent_is_stated) {
        /* An index does not say which loops are inside an outer one. */
        return row->level == PP_LEVEL_SINGLE || row->level == PP_LEVEL_INNERMOST ? value : NAN;
    }
    const PpNestNode *nodes = pp_breakdown_nest(breakdown)->nodes;

    for (guint i = nodes[loop].first_child; i != PP_NONE; i = nodes[i].next_sibling) {
        value -= pp_or(pp_sheet_number(sheet, inclusive, i), 0);
    }
    return value < 0 ? 0 : value;
}

static void
read_loop_shares(PpBreakdown *breakdown)
{
    for (guint i = 0; i < breakdown->run->loops->len; i++) {
        breakdown->loops[i] = (PpLoopShare){
            exclusive_value(breakdown, i, PP_METRIC_EXCLUSIVE_PCT, PP_METRIC_INCLUSIVE_PCT),
            exclusive_value(breakdown, i, PP_METRIC_EXCLUSIVE_TIME, PP_METRIC_INCLUSIVE_TIME),
        };
    }
}

/* A function without a stated value has its own body's and its loops'. */
static void
read_function_shares(PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    const PpSheet *sheet = &run->function_values;
    PpFunctionShare *shares = breakdown->functions;
    gboolean has_own_values = pp_sheet_has(sheet, PP_METRIC_INCLUSIVE_PCT);

    for (guint i = 0; i < run->functions->len; i++) {
        shares[i].pct = pp_sheet_number(sheet, PP_METRIC_EXCLUSIVE_PCT, i);
        shares[i].time = pp_sheet_number(sheet, PP_METRIC_EXCLUSIVE_TIME, i);
    }
    for (guint i = 0; i < run->loops->len; i++) {
        guint function = pp_run_loop(run, i)->function;
        PpFunctionShare *share = &shares[function];

        /* A loop whose function is not known is part of some other row's time. */
        if (has_own_values && pp_name_is_placeholder(pp_run_function(run, function)->name)) {
            continue;
        }
        share->pct = pp_sum(share->pct, breakdown->loops[i].pct);
        share->time = pp_sum(share->time, breakdown->loops[i].time);
    }
    for (guint i = 0; i < run->functions->len; i++) {
        double pct = pp_sheet_number(sheet, PP_METRIC_INCLUSIVE_PCT, i);
        double time = pp_sheet_number(sheet, PP_METRIC_INCLUSIVE_TIME, i);

        /* One stated value gives the other; its loops are only a part of it. */
        if (!isnan(pct) || !isnan(time)) {
            shares[i].pct = pct;
            shares[i].time = time;
        }
    }
}

static Sum
sum_listed_rows(PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    Sum sum = { NAN, NAN };

    if (lists_only_loops(run)) {
        for (guint i = 0; i < run->loops->len; i++) {
            sum = (Sum){ pp_sum(sum.pct, breakdown->loops[i].pct),
                         pp_sum(sum.time, breakdown->loops[i].time) };
        }
        return sum;
    }
    read_function_shares(breakdown);
    for (guint i = 0; i < run->functions->len; i++) {
        sum = (Sum){ pp_sum(sum.pct, breakdown->functions[i].pct),
                     pp_sum(sum.time, breakdown->functions[i].time) };
    }
    return sum;
}

static void
complete_share(double *pct, double *time, double total, gboolean small_rows_by_time)
{
    if (isnan(*time)) {
        *time = *pct * total / 100;
    } else if (total > 0 && (isnan(*pct) || (small_rows_by_time && *pct < RELIABLE_CELL))) {
        *pct = 100 * *time / total;
    }
}

/* In a short run, many rows of one sample round down to 0.00 s, but still have their percentages.
 * Each time moves only as far as rounding allows. */
static void
refine_small_times(PpBreakdown *breakdown, Sum listed)
{
    const PpRun *run = breakdown->run;
    double total = breakdown->profiled_time;
    double most = 0.49 * run->resolution;

    if (run->functions->len < MANY_ROWS || !(listed.pct - 100 * listed.time / total > 5)) {
        return;
    }
    for (guint i = 0; i < run->functions->len; i++) {
        PpFunctionShare *share = &breakdown->functions[i];

        if (share->time < RELIABLE_CELL && share->pct >= 0) {
            share->time = CLAMP(share->pct * total / 100, share->time - most, share->time + most);
        }
    }
}

static void
complete_shares(PpBreakdown *breakdown, Sum listed)
{
    const PpRun *run = breakdown->run;
    double total = breakdown->profiled_time;
    /* In a long run, many rows that round to 0.00% still have their seconds. */
    gboolean by_time = total > 100 && 100 * listed.time / total > listed.pct + 0.5;

    for (guint i = 0; i < run->loops->len; i++) {
        complete_share(&breakdown->loops[i].pct, &breakdown->loops[i].time, total, by_time);
    }
    read_function_shares(breakdown);
    for (guint i = 0; i < run->functions->len; i++) {
        complete_share(&breakdown->functions[i].pct, &breakdown->functions[i].time, total,
                       by_time && !lists_only_loops(run));
    }
}

/* Counts votes for numbers of threads. A tie goes to the larger. */
typedef struct {
    GHashTable *weights;
    guint last, winner;
    double *last_weight, winning_weight;
} Ballot;

static void
vote(Ballot *ballot, double threads, double weight)
{
    if (!(threads >= 1 && threads <= G_MAXINT && weight > 0)) {
        return;
    }
    if (ballot->last != (guint)threads) {
        ballot->last = (guint)threads;
        ballot->last_weight = g_hash_table_lookup(ballot->weights, GUINT_TO_POINTER(ballot->last));
    }
    if (ballot->last_weight == NULL) {
        ballot->last_weight = g_new0(double, 1);
        g_hash_table_insert(ballot->weights, GUINT_TO_POINTER(ballot->last), ballot->last_weight);
    }
    double total = *ballot->last_weight += weight;

    if (total > ballot->winning_weight ||
        (total == ballot->winning_weight && ballot->last > ballot->winner)) {
        ballot->winner = ballot->last;
        ballot->winning_weight = total;
    }
}

/* The commonest number of threads. Many small serial loops must not outvote the parallel code that
 * has the time, so the number that holds most time wins if it is larger. */
static guint
team_size(const PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    enum {
        LOOP_COUNT,
        LOOP_TIME,
        FUNCTION_TIME,
        BALLOTS
    };
    Ballot ballots[BALLOTS];
    guint team = 0;

    for (int i = 0; i < BALLOTS; i++) {
        ballots[i] = (Ballot){ .weights = g_hash_table_new_full(NULL, NULL, NULL, g_free) };
    }
    for (guint i = 0; i < run->loops->len; i++) {
        double threads = pp_sheet_number(&run->loop_values, PP_METRIC_THREADS, i);

        vote(&ballots[LOOP_COUNT], threads, breakdown->loops[i].time > 0);
        vote(&ballots[LOOP_TIME], threads, breakdown->loops[i].pct);
    }
    for (guint i = 0; i < run->functions->len; i++) {
        vote(&ballots[FUNCTION_TIME], pp_sheet_number(&run->function_values, PP_METRIC_THREADS, i),
             breakdown->functions[i].pct);
    }
    for (int i = 0; i < BALLOTS; i++) {
        team = MAX(team, ballots[i].winner);
        g_hash_table_unref(ballots[i].weights);
    }
    return team > 0 ? team : run->threads;
}

/* The team size that makes the threads' own seconds add up to the wall time. */
static double
implied_threads(const PpBreakdown *breakdown)
{
    const PpSheet *sheet = &breakdown->run->loop_values;
    double thread_time = 0;
    double wall_time = 0;

    for (guint i = 0; i < breakdown->run->loops->len; i++) {
        double own = pp_sheet_number(sheet, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, i) *
                     pp_sheet_number(sheet, PP_METRIC_THREADS, i) /
                     pp_sheet_number(sheet, PP_METRIC_SPEEDUP_BALANCED, i);

        if (isfinite(own) && breakdown->loops[i].time > 0) {
            thread_time += own;
            wall_time += breakdown->loops[i].time;
        }
    }
    return wall_time >= 100 * breakdown->run->resolution && wall_time > 0 ? thread_time / wall_time
                                                                          : NAN;
}

void
pp_breakdown_measure(PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;

    breakdown->profiled_time_is_estimated = isnan(run->profiled_time);
    breakdown->profiled_time =
        isnan(run->profiled_time) ? estimate_profiled_time(run) : run->profiled_time;
    read_loop_shares(breakdown);

    Sum listed = sum_listed_rows(breakdown);

    if (isnan(breakdown->profiled_time) && isnan(listed.pct)) {
        breakdown->profiled_time = listed.time;
        breakdown->profiled_time_is_sum = TRUE;
        breakdown->profiled_time_is_estimated = FALSE;
    }
    complete_shares(breakdown, listed);
    refine_small_times(breakdown, listed);
    /* A nest built on the way saw the shares before they were complete. */
    g_clear_pointer(&breakdown->nest, pp_nest_free);

    breakdown->wall_time_is_estimated = isnan(run->wall_time);
    breakdown->wall_time = pp_or(run->wall_time, breakdown->profiled_time);
    breakdown->team_threads = team_size(breakdown);
    breakdown->implied_threads = implied_threads(breakdown);
    breakdown->thread_times_agree =
        breakdown->team_threads == 0 ||
        !(fabs(breakdown->implied_threads / breakdown->team_threads - 1) > 0.1);
}
