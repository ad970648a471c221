/* Refuses what is no profile's text, saying what it is and what to pass instead. */
#pragma once

#include "read/source.h"

/* Starts as zeros. */
typedef struct {
    gsize checked, line_start; /* offsets */
    gsize lines;               /* that have ended */
} PpTextCheck;

/* Checks what a source has gained since the last call, so that binary data and a text past the
 * limits are refused before all of it is read. */
gboolean pp_check_more_text(PpTextCheck *check, const PpSource *source, GError **error);

gboolean pp_check_is_filled(const PpSource *source, GError **error);

/* For a text that no reader takes. */
gboolean pp_fail_unknown_text(const PpSource *source, GError **error);
