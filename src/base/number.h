/* Numbers to and from text, the same in every locale. A missing value is NAN throughout. */
#pragma once

#include <glib.h>
#include <math.h>

/* Returned by value, so that `pp_percent(x).text` can stand in an argument list. */
typedef struct {
    char text[48];
} PpNumeral;

/* Reads a finite number with a decimal point that fills all `length` bytes. */
gboolean pp_number_parse(const char *text, gsize length, double *value);

/* All of these print a dash for a missing value, and never a negative zero. */
PpNumeral pp_fixed(double value, int decimals);   /* 1,362.47, with a true minus sign */
PpNumeral pp_compact(double value, int decimals); /* 1362.5: for programs; no trailing zeros */
PpNumeral pp_exact(double value);                 /* the fewest digits that read back the same */
PpNumeral pp_percent(double percent);             /* 11.20% */
PpNumeral pp_whole_percent(double percent);       /* 11% */
PpNumeral pp_rough_percent(double percent);       /* 45%, 4.3%, 99.6%: for headlines */
PpNumeral pp_speedup(double factor);              /* 1.51×, 12.3×, 140× */

/* 3,044 or 77.1 or 6.07 or 0.004: as many decimals as the size of the value warrants. */
PpNumeral pp_amount(double value);
int pp_amount_decimals(double value);

/* "1 loop", "1,145 loops". The noun is short and takes an s. */
PpNumeral pp_count(gsize count, const char *noun);

static inline double
pp_or(double value, double fallback)
{
    return isnan(value) ? fallback : value;
}

/* Adds, and is missing only if both are. */
static inline double
pp_sum(double a, double b)
{
    return isnan(a) ? b : a + pp_or(b, 0);
}

/* For sorting: larger first, missing last. */
static inline int
pp_compare_falling(double a, double b)
{
    a = pp_or(a, -INFINITY);
    b = pp_or(b, -INFINITY);
    return (a < b) - (a > b);
}
