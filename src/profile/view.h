/* A view of a profile can be given other names, and the original keeps its own. It shares the
 * original's strings and numbers, so the original must outlive it. */
#pragma once

#include "profile/profile.h"

/* Only the labels of its runs may be changed. */
PpProfile *pp_profile_view_new(PpProfile *original);

/* Now any text may be. Call it once at most. */
void pp_profile_view_copy_rows(PpProfile *view);

void pp_profile_view_free(PpProfile *view);
