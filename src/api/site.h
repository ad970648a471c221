#pragma once

#include "api/report.h"

/* What the index says of one input. All else is freed once its page is written. */
typedef struct {
    char *path;
    char *name, *file_name;
    gboolean is_published;
    /* Rich text, or NULL. */
    char *headline, *hottest, *compiler, *date;
    double runs, seconds, hottest_pct, threads;
    gboolean seconds_are_estimated;
} PpSiteEntry;

struct PpSite {
    char *folder;
    PpOptions *options;
    PpTheme *theme;
    GArray *entries;     /* PpSiteEntry, in the order of the inputs */
    gint *rename_counts; /* per --rename, the inputs in which it found its name; atomic */
    char *warning;
};

/* Gives each entry a name to show, and a file name of its own. */
void pp_site_name_entries(GArray *entries, const PpOptions *options);

void pp_site_entry_describe(PpSiteEntry *entry, const PpAnalysis *analysis);

GString *pp_site_render_index(const PpSite *site);

static inline PpSiteEntry *
pp_site_entry(const GArray *entries, guint index)
{
    return &g_array_index(entries, PpSiteEntry, index);
}
