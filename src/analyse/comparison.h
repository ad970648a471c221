/* Several runs side by side. Arrays "per run" follow the order of the profile's runs. */
#pragma once

#include "analyse/breakdown.h"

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
    const double *gflops;
    gboolean is_guess;      /* merged by the likeness of names only */
    gboolean follows_lines; /* holds time that some run spent in it inlined elsewhere */
} PpComparedRow;

/* One source loop across the runs. */
typedef struct {
    const char *function; /* plain label */
    PpLines lines;
    const double *time; /* per run, exclusive */
    const double *vectorization_pct;
} PpComparedLoop;

typedef struct {
    PpArena *arena;
    guint run_count;
    guint baseline, best, worst;
    gboolean is_scaling_study;  /* one binary; the runs differ in threads or ranks */
    gboolean totals_are_stated; /* or else they are profiled time */
    const double *totals;       /* per run; the rows add up to them */
    const guint *threads;       /* per run; 0: not known */
    guint input_rows;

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

/* baseline ÷ time; NAN if either is missing or zero. */
double pp_speedup_between(double baseline_time, double time);

/* Whether times[run] is the lowest positive one of `count`, or within 2% of it. */
gboolean pp_is_fastest(const double *times, guint count, guint run);
