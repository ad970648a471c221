/* The compiler flags that shape the code, most telling first. Results are plain text in the arena.
 */
#pragma once

#include "analyse/breakdown.h"

/* The flags, without those that only spell out a -march. NULL stays NULL. */
const char *pp_flags_brief(PpArena *arena, const char *flags);

/* Per text: its flags that not all have, "" if none, NULL if the text is NULL. Flags that start
 * with `kept_prefix`, unless that is NULL, stay even if all have them. */
const char *const *pp_unshared_flags(PpArena *arena, const char *const *texts, guint count,
                                     const char *kept_prefix);

/* The same for each run's flags, which may be stated only for its functions. */
const char *const *pp_own_flags(PpArena *arena, PpBreakdown *const *breakdowns, guint run_count);
