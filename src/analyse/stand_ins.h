/* Meaningless names for a profile's functions and modules. They keep what grouping and matching go
 * by: clones, overloads, Fortran modules, runtime families and kinds of module. */
#pragma once

#include "profile/profile.h"

typedef struct PpStandIns PpStandIns;

/* Make it before any name in the profile is changed. */
PpStandIns *pp_stand_ins_new(PpProfile *profile);
void pp_stand_ins_free(PpStandIns *stand_ins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpStandIns, pp_stand_ins_free)

/* All take and return strings of the profile, and give one original the same result each time. */
const char *pp_stand_in_symbol(PpStandIns *stand_ins, const char *symbol);
const char *pp_stand_in_short_name(PpStandIns *stand_ins, const char *short_name);
const char *pp_stand_in_module(PpStandIns *stand_ins, const char *module);

/* "file1", "file2" and so on, in the order of asking. `noun` is a string constant. */
const char *pp_stand_in_numbered(PpStandIns *stand_ins, const char *noun, const char *original);
