/* How sentences, figures and tables all write a place, a name or a time. Results are rich text in
 * the arena. */
#pragma once

#include "analyse/breakdown.h"
#include "base/arena.h"
#include "base/number.h"
#include "base/rich.h"
#include "profile/profile.h"

/* A sentence that opens with a few strong words. */
#define PP_CAVEAT(opening, rest) PP_STRONG(opening) rest

/* Follows a name that may be only the nearest exported symbol. */
#define PP_DOUBT_MARK PP_NBSP "†"

/* "flux.f90:170–197" or "flux.f90:45", unstyled. NULL without source. */
const char *pp_say_lines(PpArena *arena, PpLines lines);

/* A module, label or file name as code, shortened to fit a sentence. */
const char *pp_say_name(PpArena *arena, const char *name);

/* A run's label as code or, for a label such as "8 threads", "the 8-thread run". */
const char *pp_say_run(PpArena *arena, const PpRun *run);

/* For a column of times that are parts of `total`: 2, or enough for four digits of a total under
 * 10 if the input measures that finely. */
int pp_time_decimals(const PpRun *run, double total);

/* "1,362 s", "0.0378 s" or "4.14 billion cycles"; a dash if missing. */
const char *pp_say_time(PpArena *arena, const PpRun *run, double time);

/* "1,362" or "4.14 billion". */
const char *pp_say_large_number(PpArena *arena, double number);

/* "s" or "cycles". */
const char *pp_unit_symbol(const PpRun *run);

/* "A, B and C", or "A, B and 3 more" past `most`. */
const char *pp_say_list(PpArena *arena, const char *const *items, guint count, guint most);

/* A module as code, without a library's version: "libcuda.so". */
const char *pp_say_module(PpArena *arena, const char *module);

/* A group as code or, where its name cannot be trusted, "a part of" its module. */
const char *pp_say_group(PpArena *arena, const PpGroup *group);

/* What 100% is: "the time", "the profiled time", "the cycles", "the time in loops". */
const char *pp_say_whole(PpArena *arena, const PpBreakdown *breakdown);

/* What 100% is, where a share of all threads together could be taken for one of the run. */
const char *pp_say_base(PpArena *arena, const PpBreakdown *breakdown);

/* A group's label as code, with the mark of its doubt. */
const char *pp_say_label(PpArena *arena, const PpGroup *group);

/* "98 other loops". Unlike pp_count(), it takes a noun of any length. */
const char *pp_say_others(PpArena *arena, guint count, const char *noun);

/* "one" to "twelve", and digits from there on. */
PpNumeral pp_say_number(guint number);

/* The text with a capital, unless it opens with a name. */
const char *pp_say_capitalized(PpArena *arena, const char *text);
