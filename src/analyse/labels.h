#pragma once

#include "profile/profile.h"

/* Gives the runs short, distinct labels, taken from what differs between them. Call it once all
 * inputs are read; labels that are already stated and distinct stay. */
void pp_label_runs(PpProfile *profile);
