#pragma once

#include "profile/profile.h"

/* Removes what could reveal a user or a machine from one input and its runs, and counts it in the
 * input's `redacted_paths`: absolute paths in any text become <path>, while source files, modules
 * and labels that are paths keep their shortest distinct ending, never a user's folder. */
void pp_profile_redact(PpProfile *profile, guint input);
