/* Which differences in a comparison count, and which row explains one. */
#include "analyse/comparison.h"

#define MIN_EXPLAINED_SHARE 0.25

double
pp_speedup_between(double baseline_time, double time)
{
    return baseline_time > 0 && time > 0 ? baseline_time / time : NAN;
}

gboolean
pp_is_fastest(const double *times, guint count, guint run)
{
    for (guint other = 0; other < count; other++) {
        if (times[other] > 0 && times[run] > times[other] * (PP_TIE_FACTOR + PP_EPSILON)) {
            return FALSE;
        }
    }
    return times[run] > 0;
}

typedef struct {
    double least, most;
} Spread;

/* A row that states no spread of its own is taken to vary as its run does. */
static Spread
spread_of(const PpComparison *comparison, const PpComparedRow *row, guint run)
{
    double total = comparison->totals[run];
    double time = row != NULL ? row->time[run] : total;

    if (row != NULL && row->least_time != NULL && row->most_time != NULL &&
        !isnan(row->least_time[run])) {
        return (Spread){ fmin(row->least_time[run], time), fmax(row->most_time[run], time) };
    }
    return (Spread){ time * (comparison->least_totals[run] / total),
                     time * (comparison->most_totals[run] / total) };
}

gboolean
pp_is_within_spread(const PpComparison *comparison, const PpComparedRow *row, guint a, guint b)
{
    Spread x = spread_of(comparison, row, a);
    Spread y = spread_of(comparison, row, b);

    return (x.least < x.most || y.least < y.most) && x.least <= y.most && y.least <= x.most;
}

gboolean
pp_runs_tie(const PpComparison *comparison, guint a, guint b)
{
    const double pair[] = { comparison->totals[a], comparison->totals[b] };

    return (pp_is_fastest(pair, 2, 0) && pp_is_fastest(pair, 2, 1)) ||
           pp_is_within_spread(comparison, NULL, a, b);
}

guint
pp_rival_of_best(const PpComparison *comparison)
{
    return pp_runs_tie(comparison, comparison->baseline, comparison->best) ? comparison->worst
                                                                           : comparison->baseline;
}

double
pp_unmatched_time(const PpComparison *comparison, guint in, guint not_in)
{
    double time = 0;

    for (guint i = 0; i < comparison->row_count && !comparison->is_scaling_study; i++) {
        const PpComparedRow *row = &comparison->rows[i];

        if (pp_row_is_own_function(row) && isnan(row->time[not_in])) {
            time += pp_or(row->cost[in], 0);
        }
    }
    return time;
}

guint
pp_explaining_row(const PpComparison *comparison, guint slower, guint faster)
{
    if (comparison->is_unrelated || pp_runs_tie(comparison, slower, faster)) {
        return PP_NONE;
    }
    double moved = pp_unmatched_time(comparison, faster, slower);
    double most = (comparison->totals[slower] - comparison->totals[faster]) * MIN_EXPLAINED_SHARE;
    guint found = PP_NONE;

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];
        gboolean may_be_host = pp_row_is_own_function(row);
        double growth = pp_row_loss(row, faster, slower);

        /* What may be another function's work, inlined here, explains nothing. */
        if (growth >= most && !(may_be_host && moved >= growth / 2) &&
            !pp_is_within_spread(comparison, row, faster, slower)) {
            most = growth * (1 + PP_EPSILON);
            found = i;
        }
    }
    return found;
}

double
pp_efficiency_pct(const PpComparison *comparison, const double *times, guint run)
{
    guint first = comparison->runs_by_threads[0];

    return 100 * pp_speedup_between(times[first], times[run]) * comparison->threads[first] /
           comparison->threads[run];
}

gboolean
pp_reaches_share(const PpComparison *comparison, const double *times, double share)
{
    for (guint run = 0; run < comparison->run_count; run++) {
        if (times[run] >= share * comparison->totals[run]) {
            return TRUE;
        }
    }
    return FALSE;
}
