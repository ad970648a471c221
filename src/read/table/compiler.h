/* A run's compiler and flags, from the line that compilers leave in debug information. */
#pragma once

#include "profile/profile.h"

/* Sets both facts from a line such as "GNU C17 12.2.0 -O3 -g". */
void pp_compiler_from_options(PpProfile *profile, PpRun *run, const char *options);

/* The same from the hottest function of the user's own that has such a line, if there is one. */
void pp_compiler_from_functions(PpProfile *profile, PpRun *run);
