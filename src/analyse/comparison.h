/* Several runs side by side. Arrays "per run" follow the order of the profile's runs. */
#pragma once

#include "analyse/breakdown.h"

/* Times within this factor of each other tie. */
#define PP_TIE_FACTOR 1.02
/* A value that is exactly on a limit must not cross it by this fraction, a rounding error. */
#define PP_EPSILON 1e-9

typedef enum {
    PP_COMPARED_FUNCTION,
    PP_COMPARED_RUNTIME_FAMILY, /* such as SVML's integer divisions */
    PP_COMPARED_NOT_SAMPLED,    /* stated total less sampled time */
} PpComparedKind;

typedef struct {
    PpComparedKind kind;
    const char *name;  /* plain text, distinct */
    const char *label; /* rich text, for figures and sentences */
    const char *module;
    guint input_rows;   /* how many rows of the inputs it adds up */
    const double *time; /* per run; NAN where that run does not have it */
    /* Per run, what findings go by: the time of its slowest thread in a scaling study, or where
     * some run spreads its waiting over all functions; or else the same array as `time`. */
    const double *cost;
    const double *gflops;
    gboolean has_parts;        /* some run has several input rows in it, such as clones */
    gboolean is_guess;         /* merged by the likeness of names only */
    gboolean follows_lines;    /* holds time that some run spent in it inlined elsewhere */
    gboolean is_waiting;       /* in a parallel runtime */
    gboolean name_is_doubtful; /* it may be only the nearest exported symbol: mark it with † */
    gboolean is_unnamed;       /* it is code without a symbol */
    gboolean is_in_system;     /* its module is the kernel or a system or runtime library */
    gboolean is_kept;          /* by --only */
    /* Per run, over the repetitions of a stability report; NULL if no run states them. */
    const double *least_time, *most_time;
} PpComparedRow;

/* One source loop across the runs. */
typedef struct {
    const char *function; /* plain label */
    PpLines lines;
    const double *time; /* per run, exclusive */
    const double *cost; /* as in a row */
    const double *vectorization_pct;
} PpComparedLoop;

typedef struct {
    PpArena *arena;
    guint run_count;
    guint baseline, best, worst;
    gboolean is_scaling_study;       /* one binary; the runs differ in threads or ranks */
    gboolean goes_by_slowest_thread; /* its rows' costs differ from their times */
    gboolean totals_are_stated;      /* or else they are profiled time */
    const double *totals;            /* per run; the rows add up to them */
    const guint *threads;            /* per run; 0: not known */
    guint input_rows;
    /* Per run, over the repetitions of a stability report; or else its total. */
    const double *least_totals, *most_totals;
    const guint *runs_by_threads; /* run indices, fewest threads first */
    gboolean is_unrelated;        /* some run has next to no function in common with the baseline */

    /* Those that --only keeps, by falling share of any run's total, and then the others. */
    PpComparedRow *rows;
    guint row_count, kept_row_count;
    PpComparedLoop *loops;
    guint loop_count, kept_loop_count;

    /* The row that explains most of the gap from worst to best, if at least 25%; or PP_NONE. */
    guint explaining_row;
    /* Per run: its flags that not all runs share, "" if none, NULL if its flags are not known. */
    const char *const *own_flags;
} PpComparison;

/* Fails, and says why, if the runs' times cannot be compared. */
PpComparison *pp_comparison_new(PpBreakdown *const *breakdowns, guint run_count, guint baseline,
                                const PpGrouping *grouping, GError **error);
void pp_comparison_free(PpComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpComparison, pp_comparison_free)

/* Whether the two runs' times lie within each other's spread over repeated runs. A NULL row stands
 * for the totals. */
gboolean pp_is_within_spread(const PpComparison *comparison, const PpComparedRow *row, guint a,
                             guint b);

/* Whether the totals are within 2% of each other, or within their spread. */
gboolean pp_runs_tie(const PpComparison *comparison, guint a, guint b);

/* The run that the best is measured against: the baseline, or the worst if that is as good. */
guint pp_rival_of_best(const PpComparison *comparison);

/* The time that run `in` spends in the program's functions that run `not_in` does not have: the
 * most that inlining or renaming may have moved between the rows. */
double pp_unmatched_time(const PpComparison *comparison, guint in, guint not_in);

/* The kept row that explains most of the gap, if at least 25% of it; or PP_NONE. */
guint pp_explaining_row(const PpComparison *comparison, guint slower, guint faster);

/* How much more the row costs in run `to` than in run `from`, where NA adds nothing. */
static inline double
pp_row_loss(const PpComparedRow *row, guint from, guint to)
{
    return pp_or(row->cost[to], 0) - pp_or(row->cost[from], 0);
}

/* Whether it is one of the program's own functions, which a build may inline or rename. */
static inline gboolean
pp_row_is_own_function(const PpComparedRow *row)
{
    return row->kind == PP_COMPARED_FUNCTION && !row->is_in_system;
}

/* In a scaling study: the speedup over the run with the fewest threads, in percent of the ideal. */
double pp_efficiency_pct(const PpComparison *comparison, const double *times, guint run);

/* baseline ÷ time; NAN if either is missing or zero. */
double pp_speedup_between(double baseline_time, double time);

/* Whether times[run] is the lowest positive one of `count`, or within 2% of it. */
gboolean pp_is_fastest(const double *times, guint count, guint run);

/* Whether these times, one per run, take that fraction of some run's total. */
gboolean pp_reaches_share(const PpComparison *comparison, const double *times, double share);
