/* Adds functions and loops to a run, and finds them again by what tables call them. Modules, and
 * the texts of a function, are strings of the profile; other texts may be any. */
#pragma once

#include "profile/profile.h"

typedef struct PpRoster PpRoster;

PpRoster *pp_roster_new(PpProfile *profile, PpRun *run);
void pp_roster_free(PpRoster *roster);

/* These return an index in the run, or PP_NONE if there is no such row. Names repeat, even in one
 * module, and stand for the first function, which is the hottest. */
guint pp_roster_add_function(PpRoster *roster, PpFunction function);
guint pp_roster_find_function(PpRoster *roster, const char *module, const char *name);
guint pp_roster_find_loop(PpRoster *roster, const char *module, int id);

/* PP_NONE if the module has that loop already. Without modules, ids may repeat. `regions` holds
 * PpLines. */
guint pp_roster_add_loop(PpRoster *roster, const char *module, PpLoop loop, const GArray *regions);
