/* Adds functions and loops to a run, and finds them again by what tables call them. Modules, and
 * the texts of a PpFunction, are strings of the profile; other texts may be any. */
#pragma once

#include "read/table/entry.h"

/* Stands for the function of loops whose table does not name it. */
#define PP_UNNAMED_FUNCTION "unknown_function"

typedef struct PpRoster PpRoster;

PpRoster *pp_roster_new(PpProfile *profile, PpRun *run);
void pp_roster_free(PpRoster *roster);

/* These return an index in the run. Names repeat, even in one module, and loops that name a
 * function go to the first, which is the hottest. */
guint pp_roster_add_function(PpRoster *roster, PpFunction function);
/* PP_NONE if there is none. */
guint pp_roster_find_loop(PpRoster *roster, const char *module, int id);
/* PP_NONE if the module has that loop already; without modules, ids may repeat. If the entry names
 * the loop's function, the loop has no valid function or file until pp_roster_settle(). */
guint pp_roster_add_loop(PpRoster *roster, const char *module, PpLoop loop, const PpEntry *entry);

/* Call it after each table. The functions that it adds get rows from `next_row` on. */
void pp_roster_settle(PpRoster *roster, guint *next_row);
