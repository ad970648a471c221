/* Runs that a program built from its own numbers. */
#pragma once

#include "api/options.h"
#include "profile/profile.h"

gboolean pp_profile_has_own_run(const PpProfile *profile);

/* Does for them what reading does for an input: checks the whole, and removes paths. */
gboolean pp_profile_finish_own_runs(PpProfile *profile, const PpOptions *options, GError **error);
