/* The values of a run's functions, or of its loops, by column. It holds what the input states and
 * nothing derived; columns that no metric describes are kept too. */
#pragma once

#include <glib.h>
#include <math.h>

/* Inclusive values count nested loops and exclusive ones do not; neither counts callees. So a
 * function's coverage is its inclusive value. Percentages are of all threads' time together, and
 * times are in the run's unit, with respect to wall time. */
typedef enum {
    PP_METRIC_NONE,
    PP_METRIC_INCLUSIVE_PCT,
    PP_METRIC_EXCLUSIVE_PCT,
    PP_METRIC_INCLUSIVE_TIME,
    PP_METRIC_EXCLUSIVE_TIME,
    PP_METRIC_SLOWEST_INCLUSIVE_TIME, /* on the thread that spends most there */
    PP_METRIC_SLOWEST_EXCLUSIVE_TIME,
    PP_METRIC_WITH_CALLEES_PCT,
    PP_METRIC_CALLS,
    PP_METRIC_THREADS,
    PP_METRIC_DEVIATION_PCT,
    PP_METRIC_DEVIATION_TIME,
    PP_METRIC_GFLOPS,
    PP_METRIC_VECTORIZATION_PCT,
    PP_METRIC_VECTOR_LENGTH_PCT,
    PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER,
    PP_METRIC_SPEEDUP_FP_VECTORIZED,
    PP_METRIC_SPEEDUP_FULLY_VECTORIZED,
    PP_METRIC_SPEEDUP_BALANCED,
    PP_METRIC_STRIDE_0,
    PP_METRIC_STRIDE_1,
    PP_METRIC_STRIDE_N,
    PP_METRIC_STRIDE_UNKNOWN,
    PP_METRIC_STRIDE_INDIRECT,
    PP_METRIC_ARRAY_ACCESS_PCT,
    PP_METRIC_REPEATS_MIN_TIME, /* over the repetitions of a stability report */
    PP_METRIC_REPEATS_MEDIAN_TIME,
    PP_METRIC_REPEATS_MAX_TIME,
    PP_METRIC_CATEGORIES,      /* text, as in "Exe (%): 96.00, OMP (%): 4.00" */
    PP_METRIC_COMPILE_OPTIONS, /* text */
    PP_METRIC_COUNT,
} PpMetric;

/* A cell holds a number, a text or nothing. Either array may be shorter than the sheet. */
typedef struct {
    const char *header; /* as in the input, less the run's label; belongs to the profile */
    PpMetric metric;
    GArray *numbers;  /* double */
    GPtrArray *texts; /* strings of the profile */
} PpColumn;

typedef struct {
    GPtrArray *columns; /* PpColumn, in the input's order */
    PpColumn *by_metric[PP_METRIC_COUNT];
} PpSheet;

void pp_sheet_init(PpSheet *sheet);
void pp_sheet_clear(PpSheet *sheet);

/* The column of that metric or, for PP_METRIC_NONE, of that header. It is added if it is new. */
PpColumn *pp_sheet_column(PpSheet *sheet, PpMetric metric, const char *header);

/* Lengthens the numbers with missing ones. */
void pp_column_grow(PpColumn *column, guint length);

void pp_column_set_number(PpColumn *column, guint row, double value);
void pp_column_set_text(PpColumn *column, guint row, const char *text);

/* For readers of many rows. It sets the cell unless that holds a number already, and grows the
 * column by many rows at a time: call pp_sheet_trim() after the last. */
static inline void
pp_column_fill_number(PpColumn *column, guint row, double value)
{
    if (row >= column->numbers->len) {
        pp_column_grow(column, row + 1 + MIN(row, 4096));
    }
    double *cell = &g_array_index(column->numbers, double, row);

    *cell = isnan(*cell) ? value : *cell;
}

/* Drops the missing numbers at the end of each column. */
void pp_sheet_trim(PpSheet *sheet);

/* Both take a NULL column. */
static inline double
pp_column_number(const PpColumn *column, guint row)
{
    return column != NULL && row < column->numbers->len
               ? g_array_index(column->numbers, double, row)
               : NAN;
}

static inline const char *
pp_column_text(const PpColumn *column, guint row)
{
    return column != NULL && row < column->texts->len ? column->texts->pdata[row] : NULL;
}

static inline double
pp_sheet_number(const PpSheet *sheet, PpMetric metric, guint row)
{
    return pp_column_number(sheet->by_metric[metric], row);
}

static inline const char *
pp_sheet_text(const PpSheet *sheet, PpMetric metric, guint row)
{
    return pp_column_text(sheet->by_metric[metric], row);
}

/* Whether any row has a value. */
static inline gboolean
pp_sheet_has(const PpSheet *sheet, PpMetric metric)
{
    const PpColumn *column = sheet->by_metric[metric];

    return column != NULL && column->numbers->len + column->texts->len > 0;
}
