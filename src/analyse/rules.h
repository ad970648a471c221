/* What the rules that make one run's findings share. A new rule is a function here and a line in
 * the table of findings.c. */
#pragma once

#include "analyse/analysis.h"
#include "analyse/projection.h"
#include "analyse/wording.h"

typedef enum {
    PP_RANK_DOUBT, /* it puts the run's other numbers in doubt */
    PP_RANK_MEASURED,
    PP_RANK_ESTIMATE,
    PP_RANK_DESCRIPTION,
    PP_RANK_SECOND, /* right after the title, whatever that is */
} PpRank;

typedef struct {
    PpFinding finding;
    PpRank rank;
    double weight;       /* within a rank, the larger comes first */
    PpKeyFigure keys[2]; /* shown if it comes first; those without a value are left out */
} PpDraft;

typedef struct {
    const PpBreakdown *breakdown;
    const PpRun *run;
    PpArena *arena;
    const char *whole; /* what 100% is, as in "the time" */
    GArray *drafts;    /* PpDraft, of the rules so far */
} PpInquiry;

void pp_rule_idle_threads(PpInquiry *inquiry);
void pp_rule_imbalance(PpInquiry *inquiry);
void pp_rule_repeats(PpInquiry *inquiry);
void pp_rule_runtime_overhead(PpInquiry *inquiry);
void pp_rule_libraries_without_source(PpInquiry *inquiry);
void pp_rule_unlisted(PpInquiry *inquiry);
void pp_rule_missing_symbols(PpInquiry *inquiry);
void pp_rule_missing_lines(PpInquiry *inquiry);
void pp_rule_vectorization(PpInquiry *inquiry);
void pp_rule_scalar_integer(PpInquiry *inquiry);
void pp_rule_hottest_groups(PpInquiry *inquiry);
void pp_rule_hidden_by_clones(PpInquiry *inquiry);

/* A draft without texts or bounds, about that group or PP_NONE. Its title starts in lower case. */
PpDraft pp_draft(const char *rule, PpBasis basis, guint group);

/* Gives the draft its bound, and weighs it by that. Returns FALSE if the gain is too small. */
gboolean pp_draft_bound(const PpInquiry *inquiry, PpDraft *draft, double saved_pct);

/* The first draft so far of that rule, or NULL. */
const PpDraft *pp_inquiry_find(const PpInquiry *inquiry, const char *rule);

/* Whether a draft so far has something to do about the group. */
gboolean pp_inquiry_acts_on(const PpInquiry *inquiry, guint group);

static inline gboolean
pp_inquiry_is_filtered(const PpInquiry *inquiry)
{
    return inquiry->breakdown->kept_group_count < inquiry->breakdown->group_count;
}

#define pp_phrase(inquiry, ...) pp_arena_printf((inquiry)->arena, __VA_ARGS__)

const char *pp_phrase_time(const PpInquiry *inquiry, double time);

/* "11.20% of the time (341 s)". */
const char *pp_phrase_share(const PpInquiry *inquiry, double pct, double time);

/* "loop 7 at `a.c:3–9`" or "loops 7, 8 and 3 more within `a.c:3–40`", for at least one loop. */
const char *pp_phrase_loops(const PpInquiry *inquiry, const guint *loops, guint count);

/* ": `doing` gains at most 1.51×" to end a title; nothing if the draft has no bound. */
const char *pp_phrase_gain(const PpInquiry *inquiry, const PpDraft *draft, const char *doing);

/* "≤ 1.51×" over that condition. */
PpKeyFigure pp_key_bound(const PpInquiry *inquiry, const PpDraft *draft, const char *condition);
