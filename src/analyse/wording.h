/* How sentences, figures and tables all write a place, a name or a time. Results are rich text in
 * the arena. */
#pragma once

#include "base/arena.h"
#include "base/number.h"
#include "base/rich.h"
#include "profile/profile.h"

/* "flux.f90:170–197" or "flux.f90:45", unstyled. NULL without source. */
const char *pp_say_lines(PpArena *arena, PpLines lines);

/* A module, label or file name as code, shortened to fit a sentence. */
const char *pp_say_name(PpArena *arena, const char *name);

/* "1,362 s" or "4.14 billion cycles"; a dash if missing. */
const char *pp_say_time(PpArena *arena, const PpRun *run, double time);

/* "s" or "cycles". */
const char *pp_unit_symbol(const PpRun *run);

/* "A, B and C", or "A, B and 3 more" past `most`. */
const char *pp_say_list(PpArena *arena, const char *const *items, guint count, guint most);
