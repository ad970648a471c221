#pragma once

#include "api/options.h"
#include "write/writer.h"

struct PpReport {
    PpOptions *options;
    PpTemplate *template;
    PpTheme *theme;
    PpTypesetter *typesetter;
    PpProfile *profile; /* a view of the caller's, with the names that the options ask for */
    PpAnalysis *analysis;
    char *headline, *warning;
    /* Made when a program first asks for pages. They borrow the document's images. */
    PpDocument *paged_document;
    GPtrArray *pages;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpReport, pp_report_free)

/* Carries out one "OLD=NEW". */
gboolean pp_apply_rename(PpProfile *profile, const char *pair, GError **error);

PpDocument *pp_report_document(const PpReport *report, PpMedium medium, GError **error);

/* The profile's own, or else the one from the options; or NULL. */
const char *pp_report_date(const PpReport *report);
