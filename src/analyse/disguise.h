/* The user's changes to the names in a profile. They are made in the profile itself, so that every
 * output, JSON included, has them. */
#pragma once

#include "profile/profile.h"

/* Replaces a short name, a module or a label. Fails if nothing is so named. */
gboolean pp_disguise_rename(PpProfile *profile, const char *old_name, const char *new_name,
                            GError **error);

/* Replaces the name of every module, function, file and input, and drops hashes and whatever else
 * could identify the program or the machine. Groups, matches and numbers stay as they were.
 * Returns a table from each new short name and module to its original; the caller frees it. */
GHashTable *pp_disguise_all(PpProfile *profile);
