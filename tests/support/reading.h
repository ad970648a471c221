/* Reading profiles in tests. Each of these fails the running test if reading goes otherwise. */
#pragma once

#include "read/read.h"
#include "support/testing.h"

/* The text is read as a file called t.txt. */
PpProfile *profile_of_text(const char *text);

/* A relative path starts at the project's root. */
PpProfile *profile_of_file(const char *path, PpReadFlags flags);

/* The messages with which they are refused. The caller frees them. */
char *refusal_of_text(const char *text);
char *refusal_of_file(const char *path);

#define assert_text_refused(text, part)                                                            \
    do {                                                                                           \
        g_autofree char *message_ = refusal_of_text(text);                                         \
                                                                                                   \
        assert_contains(message_, part);                                                           \
    } while (0)

static inline double
function_value(const PpRun *run, guint function, PpMetric metric)
{
    return pp_sheet_number(&run->function_values, metric, function);
}

static inline double
loop_value(const PpRun *run, guint loop, PpMetric metric)
{
    return pp_sheet_number(&run->loop_values, metric, loop);
}

/* The value of that name among a run's categories or global metrics, or NAN. */
double measure_named(const GArray *measures, const char *name);
