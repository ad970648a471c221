/* Carries the values of a table's rows into the sheets of its runs. */
#pragma once

#include "read/table/entry.h"

typedef struct {
    const PpLayout *layout; /* resolved; must last until the table ends */
    PpPlace place;
    PpDecimalMark mark;
    /* No cell can have slipped into another column, so odd text in a minor one is just kept. */
    gboolean is_page;
} PpTableStart;

typedef enum {
    PP_SHEET_FUNCTIONS,
    PP_SHEET_LOOPS,
} PpSheetKind;

typedef struct PpValues PpValues;

/* `runs` has one for each of the layout's labels. */
PpValues *pp_values_new(PpProfile *profile, PpTableStart table, PpRun *const *runs);
void pp_values_free(PpValues *values);

/* Makes this the row at hand, for the functions below. It must outlast their calls. */
gboolean pp_values_read(PpValues *values, const PpRow *row, GError **error);

/* Whether the row is part of that run, and not NA there. */
gboolean pp_values_hold_run(const PpValues *values, guint run);

/* Fills the cells that are still empty in one row of a run's sheet. */
void pp_values_store(PpValues *values, guint run, PpSheetKind kind, guint index);

/* Whether the row of this name is the table's total. One above the sum becomes the run's time. */
gboolean pp_values_take_total(PpValues *values, const char *name);
gboolean pp_names_total(const char *text);

/* Whether nothing in the headers says if a loop's values include its nested loops. */
gboolean pp_values_guess_scope(const PpValues *values);
