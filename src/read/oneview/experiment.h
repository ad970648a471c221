#pragma once

#include "profile/profile.h"
#include "read/oneview/parts.h"

/* Joins the parts of a ONE View experiment, in their order, into runs of the profile's last input.
 * The files that it reads go into `checksum`, unless that is NULL. */
gboolean pp_experiment_read(PpProfile *profile, const GArray *parts, GChecksum *checksum,
                            GError **error);
