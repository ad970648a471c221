/* What one column's header means. Text, CSV and HTML tables of every version share this. */
#pragma once

#include "base/arena.h"
#include "profile/sheet.h"
#include "read/table/cell.h"

typedef enum {
    PP_ROLE_VALUE,
    PP_ROLE_BLANK, /* without a header */
    PP_ROLE_NAME,  /* of the row's function */
    PP_ROLE_MODULE,
    PP_ROLE_LOOP_ID,
    PP_ROLE_LOCATION,
    PP_ROLE_SOURCE_FILE,
    PP_ROLE_SOURCE_LINES,
    PP_ROLE_LEVEL,
    PP_ROLE_BUILD,
    PP_ROLE_COUNT,
} PpRole;

typedef enum {
    /* "Coverage": inclusive for a function, while for a loop the rest of the table decides. */
    PP_HEADER_UNSCOPED = 1,
    PP_HEADER_ONEVIEW = 2, /* no other source words it so */
    PP_HEADER_VAGUE = 4,   /* "ID" and "Level" are a loop's only beside a loop's other columns */
} PpHeaderFlags;

typedef struct {
    const char *text;  /* as in the input */
    const char *title; /* the same, less the label */
    const char *label; /* of its run, or NULL */
    PpRole role;
    PpMetric metric; /* for a function */
    PpHeaderFlags flags;
    const PpUnit *unit;
    guint rank; /* of two columns with one meaning, the lower counts; G_MAXUINT: not known */
} PpHeader;

PpHeader pp_header_parse(const char *text, PpArena *arena);

/* Whether two texts differ only in case, spacing and punctuation. */
gboolean pp_header_equal(const char *text, const char *words);

/* Whether a metric says how much time a row takes. A table needs one that does. */
static inline gboolean
pp_metric_is_weight(PpMetric metric)
{
    return metric >= PP_METRIC_INCLUSIVE_PCT && metric <= PP_METRIC_EXCLUSIVE_TIME;
}

static inline gboolean
pp_metric_is_text(PpMetric metric)
{
    return metric == PP_METRIC_CATEGORIES || metric == PP_METRIC_COMPILE_OPTIONS;
}

static inline gboolean
pp_header_is_unknown(const PpHeader *header)
{
    return header->role == PP_ROLE_VALUE && header->rank == G_MAXUINT;
}

/* Keeps the column, under its whole header, but gives it no meaning. */
static inline void
pp_header_demote(PpHeader *header)
{
    *header = (PpHeader){ .text = header->text, .title = header->text, .rank = G_MAXUINT };
}
