/* What the readers of other profilers share: a run whose rows add up by symbol. */
#pragma once

#include "profile/profile.h"
#include "read/source.h"

typedef struct {
    PpProfile *profile;
    PpInput *input;
    PpRun *run;
    GHashTable *by_symbol; /* "module\nsymbol" -> its function's index + 1 */
    GString *key;
} PpTally;

/* Appends a run to the last input, whose format it sets. Clear the tally even if this fails. */
gboolean pp_tally_start(PpTally *tally, PpProfile *profile, const char *format, PpPlace place,
                        GError **error);
void pp_tally_clear(PpTally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PpTally, pp_tally_clear)

/* The index of a function, which is added under its demangled name if it is new. */
guint pp_tally_function(PpTally *tally, const char *module, const char *symbol);

/* A column of the run's functions. */
PpColumn *pp_tally_column(const PpTally *tally, PpMetric metric, const char *header);

void pp_tally_add(PpColumn *column, guint row, double value);

/* Adds a sentence to the input's notes. */
void pp_tally_note(const PpTally *tally, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Reads a number that is not negative, with a decimal point or comma. "1,234" could be either a
 * fraction or thousands, and is refused. */
gboolean pp_tally_parse(const char *text, gsize length, double *value);

/* Undoes what a terminal or a web page does to copied text: colour codes, no-break spaces and bare
 * carriage returns. */
void pp_tally_tidy(PpSource *source);

/* The top rows, pasted, look the same as a file that was cut, so this is a note and no error. */
void pp_tally_note_cut(const PpTally *tally, const PpSource *source, double pct_sum);
