/* Small made-up runs, for tests of comparisons. */
#pragma once

#include "analyse/analysis.h"

/* Adds an input with one run. `rows` is "name=time; name@module=time; ...", in module "app" by
 * default. A row "loop FIRST-LAST=time" is an innermost loop, in file a.c, of the row before it. */
PpRun *pp_test_add_build(PpProfile *profile, const char *label, const char *rows);

/* A profile of builds called "a", "b", ..., from a NULL-terminated list of such rows. */
PpProfile *pp_test_builds(const char *const *rows);
#define PP_BUILDS(...) pp_test_builds((const char *const[]){ __VA_ARGS__, NULL })

/* With default options. Fails the test if the runs do not compare. */
PpAnalysis *pp_test_compare(const PpProfile *profile);

/* NULL if there is none. */
const PpComparedRow *pp_test_compared_row(const PpAnalysis *analysis, const char *name);

/* Every finding as "rule: title. text", then every caveat, as plain lines. It belongs to the
 * analysis. */
const char *pp_test_story(const PpAnalysis *analysis);
