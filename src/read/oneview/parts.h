/* The files of a ONE View experiment that are worth reading, and where they lie. */
#pragma once

#include "base/error.h"

/* In the order of reading. An experiment is read from its pages or, without any, its CSV files. */
typedef enum {
    PP_PART_FUNCTIONS_PAGE,
    PP_PART_LOOPS_PAGE,
    PP_PART_SUMMARY_PAGE,
    PP_PART_CATEGORIES_PAGE,
    PP_PART_FUNCTIONS_CSV,
    PP_PART_LOOPS_CSV,
    PP_PART_EXPERT_CSV,
    PP_PART_TIMES_CSV,
    PP_PART_METRICS_CSV,
    PP_PART_CATEGORIES_CSV,
    PP_PART_CATEGORY_NAMES_CSV,
    PP_PART_FACTS_FILE,
    PP_PART_NONE,
} PpPartKind;

typedef struct {
    char *path;
    char *experiment; /* the folder that it shares with the others of its experiment */
    PpPartKind kind;
    guint run;
} PpPart;

/* Of PpPart. */
GArray *pp_parts_new(void);

/* Adds the file if its name is that of a part. */
gboolean pp_parts_add(GArray *parts, const char *path);

/* Puts them in the order of reading, and says whether they are different parts of one run. */
gboolean pp_parts_make_one_run(GArray *parts);

/* The parts of the one experiment in or below a folder, in the order of reading; perhaps none.
 * Fails if there are several experiments. */
GArray *pp_parts_find(const char *folder, GError **error);

/* Whether a page of functions or loops lies in the folder itself. */
gboolean pp_folder_has_pages(const char *folder);

/* The paths of a folder's entries, sorted, less the hidden ones. */
GPtrArray *pp_folder_list(const char *folder, GError **error);

/* Says that a folder holds several things of one kind, and names the first few. */
gboolean pp_fail_several(GError **error, const char *folder, const GPtrArray *paths,
                         const char *noun);

static inline gboolean
pp_part_is_page(PpPartKind kind)
{
    return kind <= PP_PART_CATEGORIES_PAGE;
}

static inline gboolean
pp_part_has_rows(PpPartKind kind)
{
    return kind <= PP_PART_LOOPS_PAGE ||
           (kind >= PP_PART_FUNCTIONS_CSV && kind <= PP_PART_EXPERT_CSV);
}
