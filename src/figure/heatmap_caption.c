#include "figure/heatmap_caption.h"

#include "analyse/comparison_wording.h"
#include "figure/shown_runs.h"

enum {
    HOTTEST_LOOPS = 5,
};

static const double least_hot_share = 0.015;
static const double notable_vectorization_gap = 10;

gboolean
pp_heatmap_is_of_loops(const PpFigureRequest *request)
{
    return request->of == PP_OF_LOOPS || request->shows_vectorization;
}

gboolean
pp_heatmap_is_hot(const PpComparison *comparison, const double *times)
{
    return pp_reaches_share(comparison, times, least_hot_share);
}

static gboolean
has_vectorization(const PpComparison *comparison)
{
    for (guint i = 0; i < comparison->kept_loop_count; i++) {
        for (guint run = 0; run < comparison->run_count; run++) {
            if (!isnan(comparison->loops[i].vectorization_pct[run])) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

const char *
pp_heatmap_obstacle(const PpFigureRequest *request)
{
    const PpComparison *comparison = request->analysis->comparison;

    if (comparison == NULL) {
        return "needs several runs, and this input has one";
    }
    if (pp_heatmap_is_of_loops(request) && comparison->kept_loop_count == 0) {
        return "needs loops with source lines, and these inputs list none";
    }
    if (request->shows_vectorization && !has_vectorization(comparison)) {
        return "needs vectorization ratios, and these inputs have none";
    }
    return comparison->kept_row_count == 0 ? "needs rows, and none is left" : NULL;
}

static gboolean
is_hot_function(const PpComparison *comparison, const PpComparedRow *row)
{
    return row->kind == PP_COMPARED_FUNCTION && !row->is_waiting &&
           pp_heatmap_is_hot(comparison, row->cost);
}

/* "all six hottest functions" or "two of the six ..." in which that run is fastest; or NULL. */
static const char *
tell_wins(const PpNarrator *narrator, guint run)
{
    const PpComparison *comparison = narrator->comparison;
    guint hot = 0;
    guint wins = 0;

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];

        if (is_hot_function(comparison, row)) {
            hot++;
            wins += pp_is_fastest(row->cost, comparison->run_count, run) ? 1 : 0;
        }
    }
    if (hot < 2 || wins == 0) {
        return NULL;
    }
    const char *functions = comparison->kept_row_count < comparison->row_count
                                ? "hot functions chosen"
                                : "hottest functions";

    if (wins == hot) {
        return hot == 2 ? pp_tell(narrator, "both of the %s", functions)
                        : pp_tell(narrator, "all %s %s", pp_say_number(hot).text, functions);
    }
    return pp_tell(narrator, "%s of the %s %s", pp_say_number(wins).text, pp_say_number(hot).text,
                   functions);
}

/* ", and 3.00× faster in `f`", where that is the only hot function; or "". */
static const char *
tell_lone_function(const PpNarrator *narrator, guint run, guint rival)
{
    const PpComparison *comparison = narrator->comparison;
    const PpComparedRow *lone = NULL;
    guint hot = 0;

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        if (is_hot_function(comparison, &comparison->rows[i])) {
            lone = &comparison->rows[i];
            hot++;
        }
    }
    if (hot != 1 || isnan(pp_speedup_between(lone->cost[rival], lone->cost[run]))) {
        return "";
    }
    return pp_tell(narrator, ", and %s in %s",
                   pp_tell_change(narrator, lone->cost[rival], lone->cost[run]),
                   pp_tell_row(narrator, lone));
}

static const char *
title_of_functions(const PpAnalysis *analysis, const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    guint best = comparison->best;
    guint rival = pp_rival_of_best(comparison);
    double speedup = pp_speedup_between(comparison->totals[rival], comparison->totals[best]);
    const char *wins = tell_wins(narrator, best);

    if (isnan(speedup) || comparison->is_unrelated ||
        !pp_run_counts_time(pp_profile_run(narrator->profile, 0))) {
        return "Each function in each run";
    }
    if (pp_runs_tie(comparison, rival, best)) {
        return "The totals tie; this is where each run spends its time";
    }
    if (comparison->is_scaling_study) {
        return pp_tell(narrator, "The whole run is fastest on %s%s%s",
                       pp_tell_threads(narrator, best), wins != NULL ? ", as are " : "",
                       wins != NULL ? wins : "");
    }
    const char *detail = wins != NULL ? pp_tell(narrator, ", and unbeaten in %s", wins)
                                      : tell_lone_function(narrator, best, rival);

    return pp_tell(narrator, "%s is %s than %s%s",
                   pp_say_capitalized(narrator->arena, pp_tell_run(narrator, best)),
                   pp_tell_change(narrator, comparison->totals[rival], comparison->totals[best]),
                   pp_tell_run(narrator, rival),
                   pp_parts_have_ratios(analysis, best, rival)
                       ? detail
                       : ", but most of a run was not sampled");
}

/* The runs with the least and the greatest value. */
typedef struct {
    guint low, high;
} Extremes;

static Extremes
extremes_of(const PpComparison *comparison, const double *values)
{
    Extremes found = { comparison->baseline, comparison->baseline };

    for (guint run = 0; run < comparison->run_count; run++) {
        found.low = isnan(values[found.low]) || values[run] < values[found.low] ? run : found.low;
        found.high =
            isnan(values[found.high]) || values[run] > values[found.high] ? run : found.high;
    }
    return found;
}

static const char *
tell_loop(const PpNarrator *narrator, guint rank)
{
    const char *lines = pp_say_lines(narrator->arena, narrator->comparison->loops[rank].lines);

    return pp_tell(narrator, rank == 0 ? "The hottest loop, %s," : "The loop at %s",
                   pp_say_name(narrator->arena, lines));
}

static const char *
title_of_loops(const PpAnalysis *analysis, const PpNarrator *narrator)
{
    const double *times = narrator->comparison->loops[0].cost;
    Extremes runs = extremes_of(narrator->comparison, times);
    double speedup = pp_parts_have_ratios(analysis, runs.high, runs.low)
                         ? pp_speedup_between(times[runs.high], times[runs.low])
                         : NAN;

    if (runs.low != runs.high && speedup <= PP_TIE_FACTOR) {
        return pp_tell(narrator, "%s takes the same time in each run that has it, within 2%%",
                       tell_loop(narrator, 0));
    }
    return !(speedup > PP_TIE_FACTOR)
               ? "Time by loop in each run"
               : pp_tell(narrator, "%s is %s faster in %s than in %s", tell_loop(narrator, 0),
                         pp_speedup(speedup).text, pp_tell_run(narrator, runs.low),
                         pp_tell_run(narrator, runs.high));
}

static const char *
title_of_vectorization(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    guint count = MIN(comparison->kept_loop_count, HOTTEST_LOOPS);
    gboolean are_all_compared = count > 1;

    for (guint rank = 0; rank < count; rank++) {
        const double *pct = comparison->loops[rank].vectorization_pct;
        Extremes runs = extremes_of(comparison, pct);

        if (pct[runs.high] - pct[runs.low] >= notable_vectorization_gap) {
            return pp_tell(narrator, "%s is %s vectorized in %s and %s in %s",
                           tell_loop(narrator, rank), pp_whole_percent(pct[runs.high]).text,
                           pp_tell_run(narrator, runs.high), pp_whole_percent(pct[runs.low]).text,
                           pp_tell_run(narrator, runs.low));
        }
        for (guint run = 0; run < comparison->run_count; run++) {
            are_all_compared &= !isnan(pct[run]);
        }
    }
    return are_all_compared
               ? pp_tell(narrator, "The %s hottest loops are about as vectorized in every run",
                         pp_say_number(count).text)
               : "Vectorization of the hottest loops in each run";
}

PpCaption
pp_heatmap_caption(const PpFigureRequest *request, PpArena *arena)
{
    PpNarrator narrator = pp_narrator(request->analysis, arena);
    const PpComparison *comparison = narrator.comparison;
    gboolean of_loops = pp_heatmap_is_of_loops(request);
    PpNumeral runs =
        pp_count(comparison->run_count, comparison->is_scaling_study ? "run" : "build");

    if (request->shows_vectorization) {
        return (PpCaption){
            .title = title_of_vectorization(&narrator),
            .subtitle = pp_tell(&narrator,
                                "The share of each loop's instructions that are vectorized, in %s.",
                                runs.text),
        };
    }
    return (PpCaption){
        .title = of_loops ? title_of_loops(request->analysis, &narrator)
                          : title_of_functions(request->analysis, &narrator),
        .subtitle = pp_tell(&narrator, "%s per %s in %s, against %s.",
                            pp_profile_run(narrator.profile, 0)->unit == NULL ? "Seconds" : "Cost",
                            of_loops ? "loop" : "function", runs.text,
                            pp_tell_run(&narrator, comparison->baseline)),
    };
}
