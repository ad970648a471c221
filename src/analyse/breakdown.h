/* Where one run's time goes. Times are in the run's unit and percentages are of profiled time. */
#pragma once

#include "base/arena.h"
#include "base/number.h"
#include "profile/profile.h"

typedef struct {
    GRegex *only;          /* keeps groups whose short name or module matches; NULL keeps all */
    gboolean ungrouped;    /* every function row is a group of its own */
    GHashTable *originals; /* anonymous name -> the one that `only` is to match; or NULL */
} PpGrouping;

/* The function rows of one module with one short name: a function and its clones. */
typedef struct {
    const char *name;       /* distinct in the run; plain text */
    const char *label;      /* the name within PP_LABEL_LENGTH, and distinct too */
    const char *short_name; /* or the user's alias; the same for overloads and across modules */
    const char *variant; /* its parameters or Fortran module, if a namesake has others; or NULL */
    const char *module;
    const guint *functions; /* hottest first */
    const guint *loops;     /* of all those functions, hottest first */
    guint function_count, loop_count;
    guint loops_with_time; /* the first so many have a coverage above zero */
    guint loops_with_source;
    double pct, time;          /* in a listing of loops, the sums of its listed loops */
    double slowest_time;       /* the sum, over its rows or loops, of their slowest threads */
    double threads;            /* the most that any of its rows or loops had */
    gboolean has_source;       /* FALSE only if the input shows that its module has none */
    gboolean name_is_doubtful; /* it may be only the nearest exported symbol: mark it with † */
} PpGroup;

typedef struct {
    double pct, time;
    guint group;        /* index in the breakdown's groups */
    const char *region; /* what tells it from its clones ("._omp_fn.2", "line 67"), or NULL */
} PpFunctionShare;

typedef struct {
    double pct, time; /* exclusive */
} PpLoopShare;

typedef struct {
    const PpRun *run;
    PpArena *arena;

    double profiled_time, wall_time; /* NAN if neither stated nor to be estimated */
    gboolean profiled_time_is_estimated, wall_time_is_estimated;
    /* The input has only times, so that 100% is the sum of its rows and not the whole run. */
    gboolean profiled_time_is_sum;
    guint team_threads; /* 0: not known */
    double implied_threads;
    gboolean thread_times_agree; /* with wall time; TRUE where that cannot be checked */
    /* The seconds of parallel code are well above what any thread spent there. ONE View scales
     * coverage to the run's length, so the time that threads sleep is spread over all functions. */
    gboolean spreads_waiting;

    /* The groups that --only keeps, hottest first, and then those that it leaves out. */
    PpGroup *groups;
    guint group_count, kept_group_count;
    PpFunctionShare *functions; /* one per function of the run */
    PpLoopShare *loops;         /* one per loop of the run */
    /* Loop indices in the same order: kept ones hottest first, and then the others. */
    guint *loops_by_heat;
    guint kept_loop_count;

    double listed_pct, listed_time;     /* over all groups */
    double unlisted_pct, unlisted_time; /* the rest of the profiled time; never negative */
    double loops_pct, loops_time;       /* exclusive, over all loops; NAN without loops */
    double innermost_pct;
    /* The run's own, or else summed from its functions: largest first, and empty if not known. */
    const PpMeasure *categories;
    guint category_count;
    gboolean categories_are_inferred; /* from the names of modules, as the input gives none */

    struct PpNest *nest; /* built by the first pp_breakdown_nest() */
} PpBreakdown;

PpBreakdown *pp_breakdown_new(const PpRun *run, const PpGrouping *grouping);
void pp_breakdown_free(PpBreakdown *breakdown);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpBreakdown, pp_breakdown_free)

/* Whether a sentence may name it. */
gboolean pp_group_name_is_trusted(const PpGroup *group);

static inline guint
pp_loop_group(const PpBreakdown *breakdown, guint loop)
{
    return breakdown->functions[pp_run_loop(breakdown->run, loop)->function].group;
}

/* Whether the stated run time is well above the time that samples cover. */
static inline gboolean
pp_breakdown_is_partly_sampled(const PpBreakdown *breakdown)
{
    return breakdown->profiled_time < 0.9 * breakdown->wall_time;
}

/* Loops that make up the whole total are all that the profiler counted. */
static inline gboolean
pp_breakdown_is_all_loops(const PpBreakdown *breakdown)
{
    return breakdown->run->listing == PP_LISTING_LOOPS && isnan(breakdown->run->wall_time) &&
           !breakdown->profiled_time_is_estimated && breakdown->unlisted_pct < 0.005;
}

/* Whether more of the run's unit means a longer run, as it need not for cache misses. */
gboolean pp_run_counts_time(const PpRun *run);

static inline gboolean
pp_run_is_from_one_view(const PpRun *run)
{
    return g_strcmp0(run->clock, "ONE View") == 0;
}
