/* How findings and figures name the parts of a comparison. Results are rich text in the arena. */
#pragma once

#include "analyse/analysis.h"
#include "analyse/wording.h"

typedef struct {
    PpArena *arena;
    const PpAnalysis *analysis;
    const PpProfile *profile;
    const PpComparison *comparison;
} PpNarrator;

static inline PpNarrator
pp_narrator(const PpAnalysis *analysis, PpArena *arena)
{
    return (PpNarrator){ arena, analysis, analysis->profile, analysis->comparison };
}

#define pp_tell(narrator, ...) pp_arena_printf((narrator)->arena, __VA_ARGS__)

const char *pp_tell_run(const PpNarrator *narrator, guint run);
const char *pp_tell_time(const PpNarrator *narrator, double time);

/* The first few of the phrases, and how many more there are. */
const char *pp_tell_list(const PpNarrator *narrator, const GPtrArray *phrases, guint most);

/* A phrase that can stand inside a sentence. A doubtful name gives way to its module. */
const char *pp_tell_row(const PpNarrator *narrator, const PpComparedRow *row);

/* "It takes 3 s in `a` against 1 s in `b`." */
const char *pp_tell_row_cost(const PpNarrator *narrator, const PpComparedRow *row, guint slower,
                             guint faster);

/* " They ran on different machines." or the like; "" if only the builds differ. */
const char *pp_tell_unlike_setups(const PpNarrator *narrator, guint a, guint b);

/* "8 threads", or "8 ranks" if each process has one thread. */
const char *pp_tell_threads(const PpNarrator *narrator, guint run);

/* "thread" or "rank". */
const char *pp_worker_noun(const PpNarrator *narrator);

/* "12% slower", "2.40× slower", "3.1% faster" or "just as fast". */
const char *pp_tell_change(const PpNarrator *narrator, double from_time, double to_time);

/* The claim about two runs, with the row that explains it: "`a` is 1.41× faster than `b`; ...". */
const char *pp_tell_gap(const PpNarrator *narrator, guint subject, guint other);

/* A measured finding about the run, without a bound. */
PpFinding pp_run_finding(const char *rule, guint run, const char *figure);

/* Sets the bound to what the finding's run would gain without that loss. */
void pp_bound_by_loss(const PpNarrator *narrator, PpFinding *finding, double loss);

void pp_add_key_figure(PpAnalysis *analysis, const char *value, const char *label,
                       gboolean is_finding);
