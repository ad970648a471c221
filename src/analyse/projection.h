/* Upper bounds on what a change could gain. A saving is in percent of the profiled time, so that it
 * also serves a profile that has only percentages. */
#pragma once

#include "analyse/breakdown.h"

/* Smaller gains are not worth a finding. */
#define PP_LEAST_SPEEDUP 1.02
/* Nor is work that holds threads up for a smaller part of the run. */
#define PP_LEAST_RUN_FRACTION 0.02
/* Vectorization ratios under the first are poor, and from the second on good. */
#define PP_POOR_VECTORIZATION_PCT 70.0
#define PP_GOOD_VECTORIZATION_PCT 90.0

/* In the run's unit; missing if its profiled time is. */
double pp_saved_time(const PpBreakdown *breakdown, double saved_pct);

/* Of the whole run; missing if nothing would be left of it, or if its unit is no time. */
double pp_projected_speedup(const PpBreakdown *breakdown, double saved_pct);

/* The most that code with that coverage can save: where waiting is spread over all functions, no
 * more than its slowest thread spends there. */
double pp_removable_pct(const PpBreakdown *breakdown, double pct, double slowest_time);

/* Whether the threads' own seconds add up to more than the team can have spent, so that a gain from
 * them is a range. Less is no riddle: a thread that sleeps is not sampled. */
static inline gboolean
pp_thread_times_are_in_doubt(const PpBreakdown *breakdown)
{
    return !breakdown->thread_times_agree && breakdown->implied_threads > breakdown->team_threads;
}

/* FALSE if even its slowest thread spends too little of the run there. */
static inline gboolean
pp_group_may_hold_up_threads(const PpBreakdown *breakdown, const PpGroup *group)
{
    return !(group->slowest_time < PP_LEAST_RUN_FRACTION * breakdown->wall_time);
}

/* The work of a group that at most half of the team takes part in. */
typedef struct {
    double slowest_time;          /* on the threads that do it */
    double pct;                   /* its coverage */
    double saved_pct;             /* if the whole team shared it evenly */
    double saved_pct_by_coverage; /* the same, without trusting the threads' own seconds */
    guint fewest_threads, most_threads;
    guint loop_count, function_count; /* the rows that it adds up */
    gboolean matters;                 /* it keeps its threads busy for 2% of the run */
} PpIdleWork;

PpIdleWork pp_idle_work(const PpBreakdown *breakdown, const PpGroup *group);

/* Whether at most half of the team ran the loop, and for long enough to tell. */
gboolean pp_loop_leaves_threads_idle(const PpBreakdown *breakdown, guint loop);

/* The saving if the threads that ran the loop had equal parts of it. */
double pp_balance_saving(const PpBreakdown *breakdown, guint loop);

/* The saving if a loop ran faster by its value in the column `speedup`. Where the idle work of its
 * group matters, pass `on_its_threads`: coverage understates such a loop. */
double pp_loop_saving(const PpBreakdown *breakdown, guint loop, PpMetric speedup,
                      gboolean on_its_threads);

/* The sum of those savings over the group's loops that have source. */
double pp_group_saving(const PpBreakdown *breakdown, const PpGroup *group, PpMetric speedup);

/* How many of the group's first loops can save anything: idle work may round to no coverage. */
static inline guint
pp_loops_that_may_save(const PpGroup *group, gboolean on_its_threads)
{
    return on_its_threads ? group->loop_count : group->loops_with_time;
}
