/* Making names distinct, and short enough to show. */
#pragma once

#include "base/arena.h"

/* Numbers the second and later of equal names: "solve", "solve #2". */
void pp_number_equal_names(PpArena *arena, const char **names, guint count);

/* Replaces each of these distinct names by a label of about PP_LABEL_LENGTH characters at most.
 * The labels are distinct too. */
void pp_abbreviate_names(PpArena *arena, const char **names, guint count);
