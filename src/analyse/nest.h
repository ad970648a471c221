/* Which loop is inside which, and how sure that is. */
#pragma once

#include "analyse/breakdown.h"

typedef enum {
    PP_LINK_STATED,
    PP_LINK_CERTAIN,
    PP_LINK_LIKELY,
    PP_LINK_UNPLACED,
} PpLink;

/* Loops are named by their index in the run. Siblings are in order of falling inclusive time. */
typedef struct {
    double inclusive_pct, inclusive_time; /* stated, or else summed over the nest */
    /* PP_NONE: under the function. An unplaced loop is only drawn under its parent. */
    guint parent;
    guint first_child, next_sibling;
    guint8 link;  /* PpLink */
    guint8 level; /* PpLevel: stated, or else what the tree shows */
} PpNestNode;

typedef struct PpNest {
    PpNestNode *nodes; /* one per loop */
    guint *first_loop; /* per function: its first loop without a parent, or PP_NONE */
    guint link_counts[PP_LINK_UNPLACED + 1];
    guint collapsed_functions; /* of a tree that was copied with some of its loops folded */
} PpNest;

/* Belongs to the breakdown. It is built on first use, since many outputs need none. No nest is
 * deeper than PP_MAX_LOOP_DEPTH. */
const PpNest *pp_breakdown_nest(const PpBreakdown *breakdown);
/* For the breakdown alone. */
void pp_nest_free(PpNest *nest);

/* "stated", "certain", "likely" or "unplaced". */
const char *pp_link_name(PpLink link);
/* "Single", "Outermost", "InBetween", "Innermost" or NULL. */
const char *pp_level_name(PpLevel level);
