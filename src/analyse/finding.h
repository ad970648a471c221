/* One statement about a profile, with its numbers. Its texts are rich text. */
#pragma once

#include "base/arena.h"

typedef enum {
    PP_BASIS_MEASURED,
    PP_BASIS_MISSING,
    PP_BASIS_STATIC_ESTIMATE,
    PP_BASIS_DESCRIPTION,
} PpBasis;

typedef struct {
    const char *rule; /* "idle-threads" */
    PpBasis basis;
    const char *title;    /* the claim, fit to head a page: about 100 characters, no full stop */
    const char *text;     /* one or two sentences that back the title, without repeating it */
    const char *action;   /* what to do, and to what: it may stand without the title; or NULL */
    const char *place;    /* the loops and lines concerned, in a line; or NULL */
    const char *evidence; /* one short sentence for a table cell */
    const char *caveat;   /* what the bound supposes; or NULL */
    double saved_time, speedup; /* upper bounds; NAN if there is none */
    double lower_speedup;       /* where the bound is a range, its lower end; or NAN */
    guint run, group;           /* what it is about; either may be PP_NONE */
    const char *figure;         /* the kind of figure that shows it best; or NULL */
} PpFinding;

/* One without texts or bounds, about no run or group. */
PpFinding pp_finding_new(const char *rule, PpBasis basis);

/* The finding with a capital at the start of each of its texts. */
PpFinding pp_finding_capitalized(PpArena *arena, PpFinding finding);
